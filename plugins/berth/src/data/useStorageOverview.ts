import { useApi } from '@backstage/core-plugin-api';
import {
  ClusterStatus,
  VolumeSummary,
} from '@berth/backstage-plugin-berth-common';
import { berthApiRef } from '../berthApiRef';
import { Polled, usePolling } from './usePolling';

interface StorageOverview {
  summary: VolumeSummary;
  /** Tells whether the sums are complete. */
  clusters: ClusterStatus[];
}

/** Polls the sums over an entity's volumes, or over all that the viewer may see. */
export function useStorageOverview(
  entityRef?: string,
): Polled<StorageOverview> {
  const api = useApi(berthApiRef);
  return usePolling(['storageOverview', entityRef ?? ''], async signal => {
    // Asked first, so that sums from before a cluster's first read never pass as complete.
    const clusters = await api.listClusters({ signal });
    const summary = await api.summarizeVolumes({ entityRef }, { signal });
    return { summary, clusters: clusters.items };
  });
}
