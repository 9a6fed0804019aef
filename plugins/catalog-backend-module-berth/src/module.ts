import {
  coreServices,
  createBackendModule,
} from '@backstage/backend-plugin-api';
import {
  catalogProcessingExtensionPoint,
  catalogServiceRef,
} from '@backstage/plugin-catalog-node';
import { BerthClient } from '@berth/backstage-plugin-berth-common';
import {
  gracefulScheduler,
  Poller,
  ReadHealth,
} from '@berth/backstage-plugin-berth-node';
import { BerthEntityProvider } from './resources/BerthEntityProvider';
import { readClusters } from './resources/readClusters';
import { findPublishers } from './templates/findPublishers';
import { TemplateProvider } from './templates/TemplateProvider';

const ACTIONS_INTERVAL_MILLISECONDS = 10 * 60_000;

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
        const tasks = gracefulScheduler({ scheduler, lifecycle });
        const stopping = new AbortController();
        lifecycle.addBeforeShutdownHook(() => stopping.abort());
        const providers = clusters.map(
          cluster =>
            new BerthEntityProvider({
              cluster,
              berth,
              catalog,
              auth,
              scheduler: tasks,
              logger,
              signal: stopping.signal,
            }),
        );

        const templates = await TemplateProvider.fromConfig(config, clusters);
        const pullRequests = templates.forPullRequests(onFound =>
          new Poller({
            health: new ReadHealth("the scaffolder's actions", logger),
            interval: ACTIONS_INTERVAL_MILLISECONDS,
            read: async signal =>
              onFound(
                await findPublishers({ config, auth, discovery, signal }),
              ),
          }).run(stopping.signal),
        );

        processing.addEntityProvider(templates, pullRequests, ...providers);
      },
    });
  },
});
