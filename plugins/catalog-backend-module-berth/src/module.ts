import {
  coreServices,
  createBackendModule,
} from '@backstage/backend-plugin-api';
import {
  catalogProcessingExtensionPoint,
  catalogServiceRef,
} from '@backstage/plugin-catalog-node';
import { BerthClient } from '@berth/backstage-plugin-berth-common';
import { BerthEntityProvider } from './resources/BerthEntityProvider';
import { readClusters } from './resources/readClusters';
import { TemplateProvider } from './templates/TemplateProvider';

/**
 * Puts Berth's resources and its shipped templates in the catalog.
 *
 * @public
 */
export const catalogModuleBerth = createBackendModule({
  pluginId: 'catalog',
  moduleId: 'berth',
  register(env) {
    env.registerInit({
      deps: {
        auth: coreServices.auth,
        catalog: catalogServiceRef,
        config: coreServices.rootConfig,
        discovery: coreServices.discovery,
        lifecycle: coreServices.rootLifecycle,
        logger: coreServices.logger,
        processing: catalogProcessingExtensionPoint,
        scheduler: coreServices.scheduler,
      },
      async init({
        auth,
        catalog,
        config,
        discovery,
        lifecycle,
        logger,
        processing,
        scheduler,
      }) {
        const berth = new BerthClient({ discoveryApi: discovery });
        const clusters = readClusters(config);
        // An open long poll would hold up the HTTP server's shutdown.
        const stopping = new AbortController();
        const providers = clusters.map(
          cluster =>
            new BerthEntityProvider({
              cluster,
              berth,
              catalog,
              auth,
              scheduler,
              logger,
              signal: stopping.signal,
            }),
        );
        lifecycle.addBeforeShutdownHook(async () => {
          stopping.abort();
          // A turn that outlasts the database stays locked, for every replica, until its timeout.
          await Promise.all(providers.map(provider => provider.idle()));
        });

        processing.addEntityProvider(
          await TemplateProvider.fromConfig(config, clusters),
          ...providers,
        );
      },
    });
  },
});
