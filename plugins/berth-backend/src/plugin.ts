import {
  coreServices,
  createBackendPlugin,
} from '@backstage/backend-plugin-api';
import { catalogServiceRef } from '@backstage/plugin-catalog-node';
import { berthPermissions } from '@berth/backstage-plugin-berth-common';
import { Access } from './access/Access';
import { berthResourceRef } from './access/resourceRef';
import { permissionRules } from './access/rules';
import { createRouter } from './api/createRouter';
import { CatalogReader } from './catalog/CatalogReader';
import { readBerthConfig } from './config/readBerthConfig';
import { createInventory } from './inventory/createInventory';
import { createOperationRunner } from './operations';

/**
 * Berth's backend: it follows the configured clusters, and is the only holder of their credentials.
 *
 * @public
 */
export const berthPlugin = createBackendPlugin({
  pluginId: 'berth',
  register(env) {
    env.registerInit({
      deps: {
        auditor: coreServices.auditor,
        auth: coreServices.auth,
        catalog: catalogServiceRef,
        httpAuth: coreServices.httpAuth,
        httpRouter: coreServices.httpRouter,
        lifecycle: coreServices.rootLifecycle,
        logger: coreServices.logger,
        permissions: coreServices.permissions,
        permissionsRegistry: coreServices.permissionsRegistry,
        rootConfig: coreServices.rootConfig,
        userInfo: coreServices.userInfo,
      },
      async init(services) {
        const {
          auditor,
          auth,
          catalog,
          httpAuth,
          httpRouter,
          lifecycle,
          logger,
          permissionsRegistry,
        } = services;
        const config = readBerthConfig(services.rootConfig);
        const { inventory, follow } = createInventory({
          config,
          reader: new CatalogReader(catalog, auth),
          logger,
        });

        permissionsRegistry.addResourceType({
          resourceRef: berthResourceRef,
          permissions: berthPermissions,
          rules: Object.values(permissionRules),
          getResources: async refs =>
            refs.map(ref => inventory.find(ref.toLowerCase())),
        });
        const access = new Access({
          ...services,
          admins: config.ownership.admins,
          trustedServices: config.trustedServices,
        });

        const stopping = new AbortController();
        const { signal } = stopping;
        const operations = createOperationRunner({
          config,
          access,
          auditor,
          logger,
        });
        httpRouter.use(
          createRouter({
            httpAuth,
            auditor,
            access,
            inventory,
            operations,
            signal,
          }),
        );

        // Each replica follows the clusters for its own memory, so this is no scheduled task.
        let following: Promise<void> | undefined;
        lifecycle.addStartupHook(() => {
          following = follow(signal);
        });
        lifecycle.addBeforeShutdownHook(async () => {
          stopping.abort();
          await following;
        });
      },
    });
  },
});
