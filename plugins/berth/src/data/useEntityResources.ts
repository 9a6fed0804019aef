import { stringifyEntityRef } from '@backstage/catalog-model';
import { useEntity } from '@backstage/plugin-catalog-react';
import { Polled } from './usePolling';
import { ItemOf, ResourceList, Resources, useResources } from './useResources';

/** Polls a list for the current entity: itself, or what it depends on. */
export function useEntityResources<List extends ResourceList>(
  list: List,
): Polled<Resources<ItemOf<List>>> {
  return useResources(list, stringifyEntityRef(useEntity().entity));
}
