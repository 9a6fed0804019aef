import { listQuerySchema, listResources } from './listResources';
import { readRoute, ReadRoute } from './ReadRoute';

export const projectRoutes: ReadRoute[] = [
  readRoute({
    id: 'listNodePools',
    path: 'node-pools',
    summary: "Nomad's and Kubernetes' node pools",
    query: listQuerySchema,
    answer: ({ query, scope }, { inventory }) =>
      listResources(['nomad-node-pool', 'kubernetes-node-pool'], {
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
      listResources(['restricted-project'], {
        inventory,
        scope,
        filter: query,
      }),
  }),
];
