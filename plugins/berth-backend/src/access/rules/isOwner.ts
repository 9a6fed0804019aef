import { createPermissionRule } from '@backstage/plugin-permission-node';
import { z } from 'zod';
import { berthResourceRef } from '../resourceRef';

export const isOwner = createPermissionRule({
  name: 'IS_OWNER',
  description: 'Allow resources owned by one of these users or groups',
  resourceRef: berthResourceRef,
  paramsSchema: z.object({
    claims: z.array(z.string()).describe('Entity references of owners'),
  }),
  apply: ({ owner }, { claims }) =>
    claims.some(claim => claim.toLowerCase() === owner),
  toQuery: ({ claims }) => ({ field: 'owner' as const, values: claims }),
});
