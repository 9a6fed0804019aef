import {
  coreServices,
  createBackendModule,
} from '@backstage/backend-plugin-api';
import { catalogServiceRef } from '@backstage/plugin-catalog-node';
import { scaffolderActionsExtensionPoint } from '@backstage/plugin-scaffolder-node';
import {
  BerthClient,
  OperationDefinition,
} from '@berth/backstage-plugin-berth-common';
import { berthActionsExtensionPoint } from '@berth/backstage-plugin-berth-node';
import { createOperationAction } from './createOperationAction';
import { offeredOperations } from './offeredOperations';

/**
 * Adds an action for each of Berth's operations. With clusters of one kind only, the other kind's are left out.
 *
 * @public
 */
export const scaffolderModuleBerth = createBackendModule({
  pluginId: 'scaffolder',
  moduleId: 'berth',
  register(env) {
    const added: OperationDefinition[] = [];
    env.registerExtensionPoint(berthActionsExtensionPoint, {
      addActions: (...definitions) => added.push(...definitions),
    });
    env.registerInit({
      deps: {
        scaffolder: scaffolderActionsExtensionPoint,
        auth: coreServices.auth,
        catalog: catalogServiceRef,
        config: coreServices.rootConfig,
        discovery: coreServices.discovery,
      },
      async init({ scaffolder, auth, catalog, config, discovery }) {
        const berth = new BerthClient({ discoveryApi: discovery });
        const appUrl = config.getOptionalString('app.baseUrl');
        scaffolder.addActions(
          ...[...offeredOperations(config), ...added].map(definition =>
            createOperationAction({ definition, berth, auth, catalog, appUrl }),
          ),
        );
      },
    });
  },
});
