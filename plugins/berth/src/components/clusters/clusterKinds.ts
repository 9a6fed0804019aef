import { ClusterStatus } from '@berth/backstage-plugin-berth-common';

/** Which systems the portal has. Pages mention no other. */
export function clusterKinds(
  clusters: ClusterStatus[],
): ClusterStatus['kind'] | 'both' | 'none' {
  const kinds = [...new Set(clusters.map(({ kind }) => kind))];
  return kinds.length > 1 ? 'both' : (kinds[0] ?? 'none');
}
