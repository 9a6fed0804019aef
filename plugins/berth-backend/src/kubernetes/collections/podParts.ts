import { KubernetesCollectionSpec } from '../sync/KubernetesCollectionSpec';
import { Placement, placementOf } from './placementOf';
import { Pod, pods } from './pods';

export interface PodParts {
  storage?: Pod;
  placement?: Placement;
}

/** Claims and node pools each need something of pods, which are too many to watch twice. */
export const podParts: KubernetesCollectionSpec<PodParts> = {
  ...pods,
  toItem(wire) {
    const storage = pods.toItem(wire);
    const placement = placementOf(wire);
    return (storage ?? placement) && { storage, placement };
  },
};
