import {
  mockCredentials,
  mockServices,
  startTestBackend,
} from '@backstage/backend-test-utils';
import { catalogServiceMock } from '@backstage/plugin-catalog-node/testUtils';
import { BerthClient } from '@berth/backstage-plugin-berth-common';
import berthBackend from '..';

const GROUPS = {
  developer: 'team-a',
  visitor: 'team-b',
  operator: 'platform',
};

const groupEntities = Object.values(GROUPS).map(name => ({
  apiVersion: 'backstage.io/v1alpha1',
  kind: 'Group',
  metadata: { name, namespace: 'default' },
  spec: { type: 'team', children: [] },
}));

const running = new Set();
afterEach(async () => {
  await Promise.all([...running].map(backend => backend.stop()));
  running.clear();
});

/** Starts the plugin for one test, with `berth` as its config. `features` replaces mock services. */
export async function startBerth({ berth, entities = [], features = [] }) {
  const logger = mockServices.rootLogger.mock();
  logger.child.mockImplementation(() => logger);
  const backend = await startTestBackend({
    features: [
      berthBackend,
      logger.factory,
      mockServices.rootConfig.factory({
        data: { app: { baseUrl: 'http://127.0.0.1' }, berth },
      }),
      catalogServiceMock.factory({ entities: [...groupEntities, ...entities] }),
      mockServices.userInfo.mock({
        getUserInfo: async ({ principal: { userEntityRef } }) => ({
          userEntityRef,
          ownershipEntityRefs: [
            userEntityRef,
            `group:default/${GROUPS[userEntityRef.split('/')[1]]}`,
          ],
        }),
      }).factory,
      ...features,
    ],
  });
  running.add(backend);
  const url = `http://127.0.0.1:${backend.server.port()}/api/berth`;
  const clientWith = authorization =>
    new BerthClient({
      discoveryApi: { getBaseUrl: async () => url },
      fetchApi: {
        fetch: (input, init) =>
          fetch(input, {
            ...init,
            headers: { ...init.headers, authorization },
          }),
      },
    });
  return {
    url,
    stop: () => backend.stop(),
    as: user => clientWith(mockCredentials.user.header(`user:default/${user}`)),
    service: clientWith(mockCredentials.service.header()),
    anonymous: clientWith(mockCredentials.none.header()),
    logs: () =>
      JSON.stringify(
        ['debug', 'info', 'warn', 'error'].map(
          level => logger[level].mock.calls,
        ),
      ),
  };
}
