import { stringifyEntityRef } from '@backstage/catalog-model';
import { useApi } from '@backstage/core-plugin-api';
import { useEntity } from '@backstage/plugin-catalog-react';
import { BerthApi, ClusterStatus } from '@berth/backstage-plugin-berth-common';
import { berthApiRef } from '../berthApiRef';
import { Polled, usePolling } from './usePolling';

const PAGE_SIZE = 500;

export type ResourceList =
  'listVolumes' | 'listPools' | 'listNodePools' | 'listPlugins';

export type ItemOf<List extends ResourceList> = Awaited<
  ReturnType<BerthApi[List]>
>['items'][number];

export interface EntityResources<Item> {
  items: Item[];
  /** Tells "there are none" from "the cluster could not be asked". */
  clusters: ClusterStatus[];
}

/** Polls every page of a list for the current entity: itself, or what it depends on. */
export function useEntityResources<List extends ResourceList>(
  list: List,
): Polled<EntityResources<ItemOf<List>>> {
  const api = useApi(berthApiRef);
  const entityRef = stringifyEntityRef(useEntity().entity);

  return usePolling([list, entityRef], async signal => {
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
