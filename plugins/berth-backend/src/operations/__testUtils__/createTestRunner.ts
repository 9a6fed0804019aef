import { mockCredentials, mockServices } from '@backstage/backend-test-utils';
import { AuthorizeResult } from '@backstage/plugin-permission-common';
import { JsonObject } from '@backstage/types';
import { Access } from '../../access/Access';
import { readBerthConfig } from '../../config/readBerthConfig';
import { createOperationRunner } from '../createOperationRunner';

const GROUPS: Record<string, string> = {
  'user:default/developer': 'group:default/team-a',
  'user:default/visitor': 'group:default/team-b',
  'user:default/operator': 'group:default/platform',
};

/** A runner with the real access rules, on one cluster named `k8s`. */
export function createTestRunner(cluster: JsonObject, berth: JsonObject = {}) {
  const nodePools = [
    { name: 'special', selector: { type: 'special' }, groups: ['team-a'] },
    { name: 'empty', selector: { type: 'none' }, groups: ['team-a'] },
  ];
  const ownership = {
    defaultOwner: 'platform',
    admins: ['platform'],
    rules: [
      { namespace: 'team-a*', owner: 'team-a', system: 'shop' },
      { namespace: 'team-b*', owner: 'team-b' },
      { namespace: 'team-shared', writers: ['team-a', 'team-b'] },
    ],
  };
  const kubernetes = [{ name: 'k8s', nodePools, ...cluster }];
  const config = readBerthConfig(
    mockServices.rootConfig({
      data: { berth: { kubernetes, ownership, ...berth } },
    }),
  );

  const event = { success: jest.fn(), fail: jest.fn() };
  const auditor = { createEvent: jest.fn().mockResolvedValue(event) };
  const permissions = mockServices.permissions.mock({
    authorizeConditional: async () => [{ result: AuthorizeResult.ALLOW }],
  });
  const access = new Access({
    auth: mockServices.auth(),
    userInfo: {
      async getUserInfo({ principal }) {
        const { userEntityRef } = principal as { userEntityRef: string };
        return { userEntityRef, ownershipEntityRefs: [GROUPS[userEntityRef]] };
      },
    },
    permissions,
    permissionsRegistry: mockServices.permissionsRegistry.mock({
      getPermissionRuleset: () => ({ getRuleByName: jest.fn() }),
    }),
    admins: config.ownership.admins,
    trustedServices: config.trustedServices,
  });
  const logger = mockServices.rootLogger({ level: 'none' });
  const runner = createOperationRunner({ config, access, auditor, logger });

  const operation =
    (id: string, defaults: object) =>
    (input: object = {}, options: { as?: string; dryRun?: boolean } = {}) =>
      runner.run({
        id,
        body: { input: { ...defaults, ...input }, dryRun: options.dryRun },
        credentials: mockCredentials.user(
          `user:default/${options.as ?? 'developer'}`,
        ),
      });

  return {
    runner,
    auditor,
    event,
    permissions,
    createWorkload: operation('berth:tap:workload:create', {
      cluster: 'k8s',
      namespace: 'team-a',
      name: 'orders',
      owner: 'team-a',
      image: 'registry.example.com/orders:1',
      volumes: [{ mountPath: '/data', size: '5GB' }],
    }),
    createProject: operation('berth:openshift:project:create', {
      cluster: 'k8s',
      name: 'team-a-ml',
      owner: 'team-a',
      nodePool: 'special',
    }),
  };
}
