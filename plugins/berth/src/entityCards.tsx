import { EntityCardBlueprint } from '@backstage/plugin-catalog-react/alpha';
import { ResourceType } from '@berth/backstage-plugin-berth-common';
import { volumeTypes } from './volumeTypes';

function resourcesOfType(...types: ResourceType[]) {
  return { kind: 'resource', 'spec.type': { $in: types } };
}

/** A card for each type of Berth's resources, and two for the components that use them. */
export const entityCards = [
  EntityCardBlueprint.make({
    name: 'volume',
    params: {
      filter: resourcesOfType(...volumeTypes),
      loader: () =>
        import('./components/volumes/VolumeCard').then(m => <m.VolumeCard />),
    },
  }),
  EntityCardBlueprint.make({
    name: 'pool',
    params: {
      filter: resourcesOfType('nomad-autoscaler-pool'),
      loader: () =>
        import('./components/pools/PoolCard').then(m => <m.PoolCard />),
    },
  }),
  EntityCardBlueprint.make({
    name: 'csi-plugin',
    params: {
      filter: resourcesOfType('nomad-csi-plugin'),
      loader: () =>
        import('./components/plugins/CsiPluginCard').then(m => (
          <m.CsiPluginCard />
        )),
    },
  }),
  EntityCardBlueprint.make({
    name: 'node-pool',
    params: {
      filter: resourcesOfType('nomad-node-pool', 'kubernetes-node-pool'),
      loader: () =>
        import('./components/nodes/NodePoolCard').then(m => <m.NodePoolCard />),
    },
  }),
  EntityCardBlueprint.make({
    name: 'workload',
    params: {
      filter: resourcesOfType('tap-workload'),
      loader: () =>
        import('./components/workloads/WorkloadCard').then(m => (
          <m.WorkloadCard />
        )),
    },
  }),
  EntityCardBlueprint.make({
    name: 'project',
    params: {
      filter: resourcesOfType('restricted-project'),
      loader: () =>
        import('./components/projects/ProjectCard').then(m => (
          <m.ProjectCard />
        )),
    },
  }),
  EntityCardBlueprint.make({
    name: 'storage',
    params: {
      type: 'info',
      filter: { kind: 'component' },
      loader: () =>
        import('./components/storage/StorageCard').then(m => <m.StorageCard />),
    },
  }),
  EntityCardBlueprint.make({
    name: 'component-pools',
    params: {
      type: 'info',
      filter: { kind: 'component' },
      loader: () =>
        import('./components/pools/ComponentPoolsCard').then(m => (
          <m.ComponentPoolsCard />
        )),
    },
  }),
];
