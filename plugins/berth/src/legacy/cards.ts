import { lazyExtension } from './lazyExtension';

/**
 * The card of a volume or a claim. Goes with {@link isBerthVolume}.
 *
 * @public
 */
export const EntityBerthVolumeCard = lazyExtension(
  'EntityBerthVolumeCard',
  () => import('../components/volumes/VolumeCard').then(m => m.VolumeCard),
);

/**
 * The card of an autoscaler pool. Goes with {@link isBerthPool}.
 *
 * @public
 */
export const EntityBerthPoolCard = lazyExtension('EntityBerthPoolCard', () =>
  import('../components/pools/PoolCard').then(m => m.PoolCard),
);

/**
 * The card of a CSI plugin. Goes with {@link isBerthCsiPlugin}.
 *
 * @public
 */
export const EntityBerthCsiPluginCard = lazyExtension(
  'EntityBerthCsiPluginCard',
  () =>
    import('../components/plugins/CsiPluginCard').then(m => m.CsiPluginCard),
);

/**
 * The card of a node pool. Goes with {@link isBerthNodePool}.
 *
 * @public
 */
export const EntityBerthNodePoolCard = lazyExtension(
  'EntityBerthNodePoolCard',
  () => import('../components/nodes/NodePoolCard').then(m => m.NodePoolCard),
);

/**
 * The card of a TAP workload. Goes with {@link isBerthWorkload}.
 *
 * @public
 */
export const EntityBerthWorkloadCard = lazyExtension(
  'EntityBerthWorkloadCard',
  () =>
    import('../components/workloads/WorkloadCard').then(m => m.WorkloadCard),
);

/**
 * The card of a restricted project. Goes with {@link isBerthProject}.
 *
 * @public
 */
export const EntityBerthProjectCard = lazyExtension(
  'EntityBerthProjectCard',
  () => import('../components/projects/ProjectCard').then(m => m.ProjectCard),
);

/**
 * A component's first volumes, or nothing if it has none. Goes with {@link isBerthStorageAvailable}.
 *
 * @public
 */
export const EntityBerthStorageCard = lazyExtension(
  'EntityBerthStorageCard',
  () => import('../components/storage/StorageCard').then(m => m.StorageCard),
);

/**
 * The pools that a component runs in, or nothing. Goes with {@link isBerthStorageAvailable}.
 *
 * @public
 */
export const EntityBerthComponentPoolsCard = lazyExtension(
  'EntityBerthComponentPoolsCard',
  () =>
    import('../components/pools/ComponentPoolsCard').then(
      m => m.ComponentPoolsCard,
    ),
);
