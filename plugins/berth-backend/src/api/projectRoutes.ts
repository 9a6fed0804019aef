import { ResourceType } from '@berth/backstage-plugin-berth-common';
import { listQuerySchema, listResources } from './listResources';
import { readRoute, ReadRoute } from './ReadRoute';

export const projectRoutes: ReadRoute[] = [
  readRoute({
    id: 'listNodePools',
    path: 'node-pools',
    summary: "Nomad's and Kubernetes' node pools",
    query: listQuerySchema,
    answer: ({ query, scope }, { inventory }) =>
      listAsSeen(['nomad-node-pool', 'kubernetes-node-pool'], {
        inventory,
        scope,
        filter: query,
      }),
  }),
  readRoute({
    id: 'listProjects',
    path: 'projects',
    summary: 'Namespaces that are tied to some nodes',
    query: listQuerySchema,
    answer: ({ query, scope }, { inventory }) =>
      listAsSeen(['restricted-project'], { inventory, scope, filter: query }),
  }),
];

/** A list whose items tell of other namespaces. Filters and order see only what every viewer may know. */
function listAsSeen<Type extends ResourceType>(
  types: Type[],
  selection: Parameters<typeof listResources>[1],
) {
  const { inventory, scope } = selection;
  const page = listResources(types, selection);
  return {
    ...page,
    items: page.items.map(
      item =>
        (inventory.find(item.entityRef)?.seenBy?.(scope.allows) ??
          item) as typeof item,
    ),
  };
}
