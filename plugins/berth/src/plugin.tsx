import {
  ApiBlueprint,
  createFrontendPlugin,
  PageBlueprint,
} from '@backstage/frontend-plugin-api';
import { EntityContentBlueprint } from '@backstage/plugin-catalog-react/alpha';
import { RiHardDrive3Line } from '@remixicon/react';
import { berthApiFactory } from './berthApiFactory';
import { entityCards } from './entityCards';
import {
  isBerthStorageAvailable,
  isBerthStorageSummaryAvailable,
} from './entityFilters';
import { formFields } from './forms/formFields';
import { storageRouteRef, templateRouteRef } from './routes';
import { berthTranslationRef } from './translation';

const api = ApiBlueprint.make({
  params: defineParams => defineParams(berthApiFactory),
});

const storageTab = EntityContentBlueprint.make({
  name: 'storage',
  params: {
    path: '/storage',
    title: berthTranslationRef('storage.title'),
    filter: isBerthStorageAvailable,
    loader: () =>
      import('./components/storage/StorageTab').then(m => <m.StorageTab />),
  },
});

const storageSummaryTab = EntityContentBlueprint.make({
  name: 'storage-summary',
  params: {
    path: '/storage',
    title: berthTranslationRef('storage.title'),
    filter: isBerthStorageSummaryAvailable,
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
