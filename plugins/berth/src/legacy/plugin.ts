import { createPlugin } from '@backstage/core-plugin-api';
import { berthApiFactory } from '../berthApiFactory';
import { storageRouteRef, templateRouteRef } from '../routes';

/**
 * Berth for a legacy app, which finds it through any of its pages, cards or fields.
 *
 * @public
 */
export const berthPlugin = createPlugin({
  id: 'berth',
  apis: [berthApiFactory],
  routes: { root: storageRouteRef },
  externalRoutes: { template: templateRouteRef },
});
