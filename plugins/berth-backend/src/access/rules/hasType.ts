import { createPermissionRule } from '@backstage/plugin-permission-node';
import { z } from 'zod';
import { berthResourceRef } from '../resourceRef';

export const hasType = createPermissionRule({
  name: 'HAS_TYPE',
  description: 'Allow resources of one of these types',
  resourceRef: berthResourceRef,
  paramsSchema: z.object({
    types: z.array(z.string()).describe('Types, such as nomad-csi-volume'),
  }),
  apply: ({ type }, { types }) => types.includes(type),
  toQuery: ({ types }) => ({ field: 'type' as const, values: types }),
});
