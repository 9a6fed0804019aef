import { createPermissionRule } from '@backstage/plugin-permission-node';
import { z } from 'zod';
import { matchesPattern } from '../../ownership/matchesPattern';
import { berthResourceRef } from '../resourceRef';

export const inNamespace = createPermissionRule({
  name: 'IN_NAMESPACE',
  description: 'Allow resources in one of these namespaces',
  resourceRef: berthResourceRef,
  paramsSchema: z.object({
    namespaces: z
      .array(z.string())
      .describe('Names of namespaces; * matches any text'),
  }),
  apply: ({ namespace }, { namespaces }) =>
    namespace !== undefined &&
    namespaces.some(pattern => matchesPattern(pattern, namespace)),
  toQuery: ({ namespaces }) => ({
    field: 'namespace' as const,
    values: namespaces,
  }),
});
