import { mockCredentials, mockServices } from '@backstage/backend-test-utils';
import { AuthorizeResult } from '@backstage/plugin-permission-common';
import { Access } from '../../../access/Access';
import { readBerthConfig } from '../../../config/readBerthConfig';
import { createOperationRunner } from '../../createOperationRunner';

/** Expands claims as a member of a group. The inventory has all but `missing`, owned by team-a. */
export function expansionRunner({ cluster, namespace, grace }) {
  const berth = {
    kubernetes: [{ name: 'k8s', ...cluster }],
    ownership: { rules: [{ namespace, owner: 'team-a' }] },
    timing: { grace },
  };
  const config = readBerthConfig(mockServices.rootConfig({ data: { berth } }));
  const access = new Access({
    auth: mockServices.auth(),
    userInfo: {
      getUserInfo: async ({ principal: { userEntityRef } }) => ({
        userEntityRef,
        ownershipEntityRefs: [userEntityRef.replace('user:', 'group:')],
      }),
    },
    permissions: mockServices.permissions.mock({
      authorizeConditional: async () => [{ result: AuthorizeResult.ALLOW }],
    }),
    permissionsRegistry: mockServices.permissionsRegistry.mock({
      getPermissionRuleset: () => ({ getRuleByName: jest.fn() }),
    }),
    admins: [],
    trustedServices: [],
  });
  const runner = createOperationRunner({
    config,
    access,
    inventory: {
      find: ref =>
        ref.includes('missing')
          ? undefined
          : { resource: { owner: 'group:default/team-a' } },
    },
    auditor: { createEvent: async () => ({ success() {}, fail() {} }) },
    logger: mockServices.rootLogger({ level: 'none' }),
  });
  return (id, size, { as = 'team-a', dryRun = false } = {}) =>
    runner.run({
      id: 'berth:kubernetes:volume:expand',
      body: { input: { cluster: 'k8s', namespace, id, size }, dryRun },
      credentials: mockCredentials.user(`user:default/${as}`),
    });
}
