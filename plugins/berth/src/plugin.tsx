import {
  ApiBlueprint,
  createFrontendPlugin,
  discoveryApiRef,
  fetchApiRef,
  PageBlueprint,
} from '@backstage/frontend-plugin-api';
import {
  EntityCardBlueprint,
  EntityContentBlueprint,
} from '@backstage/plugin-catalog-react/alpha';
import {
  BerthClient,
  ResourceType,
} from '@berth/backstage-plugin-berth-common';
import { RiHardDrive3Line } from '@remixicon/react';
import { berthApiRef } from './berthApiRef';
import { formFields } from './forms/formFields';
import { storageRouteRef, templateRouteRef } from './routes';
import { berthTranslationRef } from './translation';
import { volumeTypes } from './volumeTypes';

const api = ApiBlueprint.make({
  params: defineParams =>
    defineParams({
      api: berthApiRef,
      deps: { discoveryApi: discoveryApiRef, fetchApi: fetchApiRef },
      factory: deps => new BerthClient(deps),
    }),
});

function resourcesOfType(...types: ResourceType[]) {
  return { kind: 'resource', 'spec.type': { $in: types } };
}

const volumeCard = EntityCardBlueprint.make({
  name: 'volume',
  params: {
    filter: resourcesOfType(...volumeTypes),
    loader: () =>
      import('./components/volumes/VolumeCard').then(m => <m.VolumeCard />),
  },
});

const poolCard = EntityCardBlueprint.make({
  name: 'pool',
  params: {
    filter: resourcesOfType('nomad-autoscaler-pool'),
    loader: () =>
      import('./components/pools/PoolCard').then(m => <m.PoolCard />),
  },
});

const componentPoolsCard = EntityCardBlueprint.make({
  name: 'component-pools',
  params: {
    type: 'info',
    filter: { kind: 'component' },
    loader: () =>
      import('./components/pools/ComponentPoolsCard').then(m => (
        <m.ComponentPoolsCard />
      )),
  },
});

const csiPluginCard = EntityCardBlueprint.make({
  name: 'csi-plugin',
  params: {
    filter: resourcesOfType('nomad-csi-plugin'),
    loader: () =>
      import('./components/plugins/CsiPluginCard').then(m => (
        <m.CsiPluginCard />
      )),
  },
});

const nodePoolCard = EntityCardBlueprint.make({
  name: 'node-pool',
  params: {
    filter: resourcesOfType('nomad-node-pool'),
    loader: () =>
      import('./components/nodes/NodePoolCard').then(m => <m.NodePoolCard />),
  },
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

const storageCard = EntityCardBlueprint.make({
  name: 'storage',
  params: {
    type: 'info',
    filter: { kind: 'component' },
    loader: () =>
      import('./components/storage/StorageCard').then(m => <m.StorageCard />),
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
    volumeCard,
    poolCard,
    componentPoolsCard,
    csiPluginCard,
    nodePoolCard,
    storageTab,
    storageCard,
    storageSummaryTab,
    storagePage,
    ...formFields,
  ],
});
