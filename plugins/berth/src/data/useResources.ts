import { useApi } from '@backstage/core-plugin-api';
import { BerthApi, ClusterStatus } from '@berth/backstage-plugin-berth-common';
import { berthApiRef } from '../berthApiRef';
import { Polled, usePolling } from './usePolling';

const PAGE_SIZE = 500;

export type ResourceList =
  | 'listVolumes'
  | 'listPools'
  | 'listNodePools'
  | 'listPlugins'
  | 'listWorkloads'
  | 'listProjects';

export type ItemOf<List extends ResourceList> = Awaited<
  ReturnType<BerthApi[List]>
>['items'][number];

export interface Resources<Item> {
  items: Item[];
  /** Tells "there are none" from "the cluster could not be asked". */
  clusters: ClusterStatus[];
}

/** Polls every page of a list: for one entity, or all that the viewer may read. */
export function useResources<List extends ResourceList>(
  list: List,
  entityRef?: string,
): Polled<Resources<ItemOf<List>>> {
  const api = useApi(berthApiRef);

  return usePolling([list, entityRef ?? ''], async signal => {
    // Asked first, so that a list from before a cluster's first read never passes as complete.
    const clusters = await api.listClusters({ signal });
    const items: ItemOf<List>[] = [];
    let cursor: string | undefined;
    do {
      const page = await api[list](
        { entityRef, cursor, limit: PAGE_SIZE },
        { signal },
      );
      items.push(...page.items);
      cursor = page.nextCursor;
    } while (cursor);
    return { items, clusters: clusters.items };
  });
}
