import {
  ApiBlueprint,
  createFrontendPlugin,
  discoveryApiRef,
  fetchApiRef,
} from '@backstage/frontend-plugin-api';
import {
  EntityCardBlueprint,
  EntityContentBlueprint,
} from '@backstage/plugin-catalog-react/alpha';
import {
  BerthClient,
  ResourceType,
} from '@berth/backstage-plugin-berth-common';
import { berthApiRef } from './berthApiRef';
import { berthTranslationRef } from './translation';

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
    filter: resourcesOfType('nomad-csi-volume', 'nomad-host-volume'),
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
      import('./components/volumes/StorageTab').then(m => <m.StorageTab />),
  },
});

/**
 * Cards for the entities that Berth provides, and a Storage tab for components.
 *
 * @public
 */
export const berthPlugin = createFrontendPlugin({
  pluginId: 'berth',
  info: { packageJson: () => import('../package.json') },
  extensions: [
    api,
    volumeCard,
    poolCard,
    csiPluginCard,
    nodePoolCard,
    storageTab,
  ],
});
