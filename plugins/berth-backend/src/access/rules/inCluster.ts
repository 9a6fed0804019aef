import { createPermissionRule } from '@backstage/plugin-permission-node';
import { z } from 'zod';
import { berthResourceRef } from '../resourceRef';

export const inCluster = createPermissionRule({
  name: 'IN_CLUSTER',
  description: 'Allow resources in one of these clusters',
  resourceRef: berthResourceRef,
  paramsSchema: z.object({
    clusters: z.array(z.string()).describe('Names of clusters'),
  }),
  apply: ({ cluster }, { clusters }) => clusters.includes(cluster),
  toQuery: ({ clusters }) => ({ field: 'cluster' as const, values: clusters }),
});
