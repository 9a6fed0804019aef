import {
  coreServices,
  createBackendPlugin,
} from '@backstage/backend-plugin-api';
import { actionsRegistryServiceRef } from '@backstage/backend-plugin-api/alpha';
import { catalogServiceRef } from '@backstage/plugin-catalog-node';
import { notificationService } from '@backstage/plugin-notifications-node';
import { berthPermissions } from '@berth/backstage-plugin-berth-common';
import { Access } from './access/Access';
import { berthResourceRef } from './access/resourceRef';
import { permissionRules } from './access/rules';
import { registerActions } from './actions/registerActions';
import { createRouter } from './api/createRouter';
import { CatalogReader } from './catalog/CatalogReader';
import { readBerthConfig } from './config/readBerthConfig';
import { createInventory } from './inventory/createInventory';
import { scheduleNotifications } from './notifications/scheduleNotifications';
import { createOperationRunner } from './operations';
import { gracefulScheduler } from './store/gracefulScheduler';
import { openDatabase } from './store/openDatabase';
import { PoolSamples } from './store/PoolSamples';
import { schedulePoolSampling } from './store/schedulePoolSampling';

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
        actionsRegistry: actionsRegistryServiceRef,
        auditor: coreServices.auditor,
        auth: coreServices.auth,
        catalog: catalogServiceRef,
        database: coreServices.database,
        httpAuth: coreServices.httpAuth,
        httpRouter: coreServices.httpRouter,
        lifecycle: coreServices.rootLifecycle,
        logger: coreServices.logger,
        notifications: notificationService,
        permissions: coreServices.permissions,
        permissionsRegistry: coreServices.permissionsRegistry,
        rootConfig: coreServices.rootConfig,
        scheduler: coreServices.scheduler,
        userInfo: coreServices.userInfo,
      },
      async init(services) {
        const { lifecycle, logger } = services;
        const config = readBerthConfig(services.rootConfig);
        const scheduler = gracefulScheduler(services);
        const database = await openDatabase(services.database);
        const catalog = new CatalogReader(services.catalog, services.auth);
        const { inventory, feed, follow } = await createInventory({
          database,
          config,
          reader: catalog,
          logger,
        });

        const intervalMilliseconds = config.timing.sampleInterval;
        const samples = new PoolSamples(database, intervalMilliseconds);
        if (config.nomad.length > 0) {
          await schedulePoolSampling({
            ...services,
            scheduler,
            inventory,
            samples,
            intervalMilliseconds,
          });
        }

        await scheduleNotifications({
          ...services,
          scheduler,
          config,
          inventory,
          database,
          catalog,
        });

        services.permissionsRegistry.addResourceType({
          resourceRef: berthResourceRef,
          permissions: berthPermissions,
          rules: Object.values(permissionRules),
          getResources: async refs =>
            refs.map(ref => inventory.find(ref.toLowerCase())?.resource),
        });
        const access = new Access({
          ...services,
          admins: config.ownership.admins,
          trustedServices: config.trustedServices,
        });

        const stopping = new AbortController();
        const { signal } = stopping;
        const operations = createOperationRunner({
          ...services,
          config,
          access,
          inventory,
          database,
        });
        const sources = { config, access, inventory, feed, samples, catalog };
        services.httpRouter.use(
          createRouter({ ...services, sources, operations, signal }),
        );
        registerActions({ ...services, config, access, inventory });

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
