import {
  ClusterStatus,
  ReadStatus,
} from '@berth/backstage-plugin-berth-common';

const hasNothing = ({ state, lastGoodRead }: ReadStatus) =>
  state === 'not-read-yet' || (state !== 'ok' && !lastGoodRead);

/**
 * Whether Berth holds nothing yet of a cluster, or of one of its regions, as
 * after a restart. Its resources are then missing, where otherwise they would be stale.
 */
export function isUnread(cluster: ClusterStatus): boolean {
  return [cluster, ...(cluster.regions ?? [])].some(hasNothing);
}
