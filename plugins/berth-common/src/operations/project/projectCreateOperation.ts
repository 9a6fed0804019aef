import { z } from 'zod/v3';
import { Size } from '../../sizes';
import {
  clusterField,
  dnsLabelField,
  modeField,
  targetPathField,
  ownerField,
  textField,
} from '../fields';
import { OperationDefinition } from '../OperationDefinition';
import {
  adminsField,
  containerDefaultsField,
  limitRangeField,
  quotaField,
} from './fields';

/**
 * The input of `berth:openshift:project:create`, once parsed.
 *
 * @public
 */
export interface ProjectCreateInput {
  cluster: string;
  name: string;
  owner: string;
  nodePool: string;
  displayName?: string;
  description?: string;
  admins?: Array<{ kind: 'User' | 'Group'; name: string }>;
  quota?: { cpu?: string; memory?: Size; storage?: Size; pods?: number };
  limitRange?: {
    cpuRequest?: string;
    cpuLimit?: string;
    memoryRequest?: Size;
    memoryLimit?: Size;
  };
  containerDefaults?: boolean;
  networkIsolation?: boolean;
  tapNamespace?: boolean;
  component?: boolean;
  mode: 'apply' | 'render';
  targetPath?: string;
}

const RESERVED = /^(default$|(kube|kubernetes|openshift)(-|$))/;

const example = {
  cluster: 'openshift',
  name: 'ml-training',
  owner: 'group:default/ml',
  nodePool: 'gpu',
};

/**
 * Creates a namespace whose pods run only on one node pool.
 *
 * @public
 */
export const projectCreateOperation: OperationDefinition<ProjectCreateInput> = {
  id: 'berth:openshift:project:create',
  source: 'kubernetes',
  description:
    'Creates an OpenShift project or a Kubernetes namespace whose pods run only on the nodes of one pool.',
  input: z
    .object({
      cluster: clusterField(),
      name: dnsLabelField()
        .refine(name => name.length !== 1, 'Use at least 2 characters.')
        .refine(
          name => !RESERVED.test(name),
          'The cluster reserves default, kube, kubernetes and openshift, and the last three as prefixes. Choose another name.',
        )
        .describe("The project's name, which is that of its namespace"),
      owner: ownerField(),
      nodePool: textField({
        longest: 63,
        form: /^[\w.-]+$/,
        advice: "Give the name that the pool has in Berth's config.",
      }).describe("One of the cluster's nodePools in Berth's config"),
      displayName: textField({
        longest: 200,
        form: /^[^\p{Cc}]*$/u,
        advice: 'Give a name on one line.',
      })
        .optional()
        .describe('The name that consoles show'),
      description: textField({
        longest: 2000,
        form: /^[\P{Cc}\t\r\n]*$/u,
        advice: 'Leave out control characters.',
      })
        .optional()
        .describe('What the project is for'),
      admins: adminsField()
        .optional()
        .describe(
          "Who gets the admin role; by default the owner, as the cluster's groupMapping names it",
        ),
      quota: quotaField().optional().describe('Limits for the whole project'),
      limitRange: limitRangeField()
        .optional()
        .describe('The requests and limits of a container that states none'),
      containerDefaults: containerDefaultsField(),
      networkIsolation: z
        .boolean()
        .optional()
        .describe(
          "Lets in only the project's own pods, and OpenShift's router and monitoring",
        ),
      tapNamespace: z
        .boolean()
        .optional()
        .describe(
          'Labels it as a developer namespace of Tanzu Application Platform',
        ),
      component: z
        .boolean()
        .optional()
        .describe(
          'For a render: also write a catalog-info.yaml with a Component for what will run in the project',
        ),
      mode: modeField(),
      targetPath: targetPathField(),
    })
    .strict(),
  examples: [
    {
      description: 'Create a project on a pool, administered by its owner',
      input: example,
    },
    {
      description: 'Name the admins, set a quota and isolate the network',
      input: {
        ...example,
        admins: [{ kind: 'Group', name: 'ml-leads' }],
        quota: { cpu: 16, memory: '64Gi', storage: '500Gi', pods: 50 },
        limitRange: { cpuRequest: '100m', memoryRequest: '128Mi' },
        networkIsolation: true,
      },
    },
  ],
};
