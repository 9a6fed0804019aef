import {
  coreServices,
  createBackendModule,
} from '@backstage/backend-plugin-api';
import { catalogServiceRef } from '@backstage/plugin-catalog-node';
import { scaffolderActionsExtensionPoint } from '@backstage/plugin-scaffolder-node';
import {
  BerthClient,
  operationDefinitions,
} from '@berth/backstage-plugin-berth-common';
import { createOperationAction } from './createOperationAction';

/**
 * Adds an action for each of Berth's operations.
 *
 * @public
 */
export const scaffolderModuleBerth = createBackendModule({
  pluginId: 'scaffolder',
  moduleId: 'berth',
  register(env) {
    env.registerInit({
      deps: {
        scaffolder: scaffolderActionsExtensionPoint,
        auth: coreServices.auth,
        catalog: catalogServiceRef,
        discovery: coreServices.discovery,
      },
      async init({ scaffolder, auth, catalog, discovery }) {
        const berth = new BerthClient({ discoveryApi: discovery });
        scaffolder.addActions(
          ...operationDefinitions.map(definition =>
            createOperationAction({ definition, berth, auth, catalog }),
          ),
        );
      },
    });
  },
});
