import { ResourceType } from '@berth/backstage-plugin-berth-common';
import { Inventory } from '../inventory/Inventory';
import { listQuerySchema, listResources } from './listResources';
import { readRoute, ReadRoute } from './ReadRoute';

const LISTS: Record<string, ResourceType[]> = {
  'node-pools': ['nomad-node-pool', 'kubernetes-node-pool'],
  projects: ['restricted-project'],
};

/** Lists whose items tell of other namespaces. Filters and order see only what every viewer may know. */
export function projectRoutes(inventory: Inventory): ReadRoute[] {
  return Object.entries(LISTS).map(([path, types]) =>
    readRoute({
      path,
      query: listQuerySchema,
      answer({ query, scope }) {
        const page = listResources(types, { inventory, scope, filter: query });
        return {
          ...page,
          items: page.items.map(
            item =>
              inventory.find(item.entityRef)?.seenBy?.(scope.allows) ?? item,
          ),
        };
      },
    }),
  );
}
