import { useApi } from '@backstage/core-plugin-api';
import { BerthApi, ResourcePage } from '@berth/backstage-plugin-berth-common';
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

export type Resources<Item> = Omit<ResourcePage<Item>, 'nextCursor'>;

/** Polls every page of a list: for one entity, or all that the viewer may read. */
export function useResources<List extends ResourceList>(
  list: List,
  entityRef?: string,
): Polled<Resources<ItemOf<List>>> {
  const api = useApi(berthApiRef);

  return usePolling([list, entityRef ?? ''], async signal => {
    const read = (cursor?: string) =>
      api[list]({ entityRef, cursor, limit: PAGE_SIZE }, { signal });
    let page = await read();
    // Those of the first page, so that a list begun before a cluster's first read never passes as complete.
    const { clusters } = page;
    const items: ItemOf<List>[] = [...page.items];
    while (page.nextCursor) {
      page = await read(page.nextCursor);
      items.push(...page.items);
    }
    return { items, clusters };
  });
}
