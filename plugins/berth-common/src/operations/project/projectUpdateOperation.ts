import { z } from 'zod/v3';
import { clusterField, dnsLabelField } from '../fields';
import { OperationDefinition } from '../OperationDefinition';
import {
  adminsField,
  containerDefaultsField,
  limitRangeField,
  quotaField,
} from './fields';
import { ProjectCreateInput } from './projectCreateOperation';

/**
 * The parsed input of {@link projectUpdateOperation}.
 *
 * @public
 */
export type ProjectUpdateInput = Pick<
  ProjectCreateInput,
  'cluster' | 'name' | 'quota' | 'limitRange' | 'containerDefaults' | 'admins'
>;

/**
 * Changes a project's quota, container defaults or admins.
 *
 * @public
 */
export const projectUpdateOperation: OperationDefinition<ProjectUpdateInput> = {
  id: 'berth:openshift:project:update',
  source: 'kubernetes',
  description:
    'Changes the quota, the container defaults or the admins of a project that Berth made. What is left out stays.',
  input: z.strictObject({
    cluster: clusterField(),
    name: dnsLabelField().describe("The project's name"),
    quota: quotaField().optional().describe('Totals to set. The others stay'),
    limitRange: limitRangeField()
      .optional()
      .describe('Defaults for containers to set. The others stay'),
    containerDefaults: containerDefaultsField(),
    admins: adminsField()
      .optional()
      .describe('Who has the admin role, in place of all present admins'),
  }),
  examples: [
    {
      description: 'Raise the quota',
      input: {
        cluster: 'openshift',
        name: 'ml-training',
        quota: { cpu: 32, storage: '1Ti' },
      },
    },
  ],
};
