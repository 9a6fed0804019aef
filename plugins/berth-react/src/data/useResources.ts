import { stringifyEntityRef } from '@backstage/catalog-model';
import { useApi } from '@backstage/core-plugin-api';
import { useEntity } from '@backstage/plugin-catalog-react';
import {
  BerthApi,
  ResourceAction,
  ResourcePage,
} from '@berth/backstage-plugin-berth-common';
import { berthApiRef } from '../berthApiRef';
import { Polled, usePolling } from './usePolling';

const PAGE_SIZE = 500;

/**
 * A method of the client that lists resources. `listResources` has every type.
 *
 * @public
 */
export type ResourceList =
  | 'listResources'
  | 'listVolumes'
  | 'listPools'
  | 'listNodePools'
  | 'listPlugins'
  | 'listWorkloads'
  | 'listServers'
  | 'listProjects';

/**
 * The type of a list's items.
 *
 * @public
 */
export type ItemOf<List extends ResourceList> = Awaited<
  ReturnType<BerthApi[List]>
>['items'][number];

/**
 * Polls every page of a list: for one entity, or all that the viewer may read.
 *
 * @public
 */
export function useResources<List extends ResourceList>(
  list: List,
  entityRef?: string,
): Polled<ResourcePage<ItemOf<List>>> {
  const api = useApi(berthApiRef);

  return usePolling([list, entityRef ?? ''], async signal => {
    const read = (cursor?: string) =>
      api[list]({ entityRef, cursor, limit: PAGE_SIZE }, { signal });
    let page = await read();
    // Taken from the first page: a cluster that is first read during paging must still count as unread.
    const { clusters } = page;
    const items: ItemOf<List>[] = [...page.items];
    while (page.nextCursor) {
      page = await read(page.nextCursor);
      items.push(...page.items);
    }
    return { items, clusters };
  });
}

/**
 * Polls a list for the current entity: the resource itself, or those that it uses or owns.
 *
 * @public
 */
export function useEntityResources<List extends ResourceList>(
  list: List,
): Polled<ResourcePage<ItemOf<List>>> {
  return useResources(list, stringifyEntityRef(useEntity().entity));
}

/**
 * What the viewer may do with a resource. Empty until the backend has answered.
 *
 * @alpha
 */
export function useActions(entityRef: string): ResourceAction[] {
  const api = useApi(berthApiRef);
  const { data } = usePolling(['actions', entityRef], signal =>
    api.listActions({ entityRef }, { signal }),
  );
  return data?.items ?? [];
}
