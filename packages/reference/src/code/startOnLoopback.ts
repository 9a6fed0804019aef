import { Server } from 'node:http';
import { AddressInfo } from 'node:net';
import { createBackend } from '@backstage/backend-defaults';
import { rootHttpRouterServiceFactory } from '@backstage/backend-defaults/rootHttpRouter';
import { BackendFeature } from '@backstage/backend-plugin-api';
import { mockServices } from '@backstage/backend-test-utils';
import { catalogServiceMock } from '@backstage/plugin-catalog-node/testUtils';
import { JsonObject } from '@backstage/types';

/** Starts a backend with mock sign-in and a catalog that has only `groups`. `startTestBackend` would listen on every address. */
export async function startOnLoopback(
  features: BackendFeature[],
  config: JsonObject = {},
  groups: string[] = [],
) {
  let server: Server | undefined;
  const backend = createBackend();
  for (const feature of [
    ...features,
    catalogServiceMock.factory({
      entities: groups.map(name => ({
        apiVersion: 'backstage.io/v1alpha1',
        kind: 'Group',
        metadata: { name },
      })),
    }),
    mockServices.auth.factory(),
    mockServices.database.factory(),
    mockServices.discovery.factory(),
    mockServices.httpAuth.factory(),
    mockServices.permissions.factory(),
    mockServices.rootLogger.factory(),
    mockServices.userInfo.factory(),
    mockServices.rootConfig.factory({
      data: { ...config, backend: { listen: { host: '127.0.0.1', port: 0 } } },
    }),
    rootHttpRouterServiceFactory({
      configure(context) {
        server = context.server;
        context.applyDefaults();
      },
    }),
  ]) {
    backend.add(feature);
  }
  await backend.start().catch(async error => {
    await backend.stop();
    throw error;
  });
  const { address, port } = server?.address() as AddressInfo;
  return { url: `http://${address}:${port}`, stop: () => backend.stop() };
}
