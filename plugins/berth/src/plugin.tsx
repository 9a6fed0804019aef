import {
  ApiBlueprint,
  createFrontendPlugin,
  discoveryApiRef,
  fetchApiRef,
  PageBlueprint,
} from '@backstage/frontend-plugin-api';
import { EntityContentBlueprint } from '@backstage/plugin-catalog-react/alpha';
import { BerthClient } from '@berth/backstage-plugin-berth-common';
import { RiHardDrive3Line } from '@remixicon/react';
import { berthApiRef } from './berthApiRef';
import { entityCards } from './entityCards';
import { formFields } from './forms/formFields';
import { storageRouteRef, templateRouteRef } from './routes';
import { berthTranslationRef } from './translation';

const api = ApiBlueprint.make({
  params: defineParams =>
    defineParams({
      api: berthApiRef,
      deps: { discoveryApi: discoveryApiRef, fetchApi: fetchApiRef },
      factory: deps => new BerthClient(deps),
    }),
});

const storageTab = EntityContentBlueprint.make({
  name: 'storage',
  params: {
    path: '/storage',
    title: berthTranslationRef('storage.title'),
    filter: { kind: 'component' },
    loader: () =>
      import('./components/storage/StorageTab').then(m => <m.StorageTab />),
  },
});

const storageSummaryTab = EntityContentBlueprint.make({
  name: 'storage-summary',
  params: {
    path: '/storage',
    title: berthTranslationRef('storage.title'),
    filter: { kind: { $in: ['group', 'system'] } },
    loader: () =>
      import('./components/storage/StorageSummaryTab').then(m => (
        <m.StorageSummaryTab />
      )),
  },
});

const storagePage = PageBlueprint.make({
  params: {
    path: '/storage',
    title: berthTranslationRef('storage.title'),
    icon: <RiHardDrive3Line />,
    routeRef: storageRouteRef,
    loader: () =>
      import('./components/storage/StoragePage').then(m => <m.StoragePage />),
  },
});

/**
 * The Storage page, Storage tabs, and cards for the entities that Berth provides.
 *
 * @public
 */
export const berthPlugin = createFrontendPlugin({
  pluginId: 'berth',
  info: { packageJson: () => import('../package.json') },
  routes: { root: storageRouteRef },
  externalRoutes: { template: templateRouteRef },
  extensions: [
    api,
    ...entityCards,
    storageTab,
    storageSummaryTab,
    storagePage,
    ...formFields,
  ],
});
