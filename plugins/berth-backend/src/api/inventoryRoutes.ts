import { NotAllowedError } from '@backstage/errors';
import { z } from 'zod';
import { listClusters } from './listClusters';
import { listQuerySchema, listResources } from './listResources';
import { readRoute, ReadRoute } from './ReadRoute';
import { filterSchema } from './selectResources';
import { summarizeVolumes, VOLUME_TYPES } from './summarizeVolumes';

export const inventoryRoutes: ReadRoute[] = [
  readRoute({
    id: 'listClusters',
    path: 'clusters',
    summary:
      "Each cluster's and region's state, last good read, problems and missing rights",
    query: z.strictObject({}),
    answer: ({ scope }, { inventory }) => listClusters(inventory, scope),
  }),
  readRoute({
    id: 'listVolumes',
    path: 'volumes',
    summary: "Nomad's volumes and Kubernetes' claims",
    query: listQuerySchema,
    answer: ({ query, scope }, { inventory }) =>
      listResources(VOLUME_TYPES, { inventory, scope, filter: query }),
  }),
  readRoute({
    id: 'summarizeVolumes',
    path: 'volumes/summary',
    summary: 'Counts and capacity of volumes, in all and by owner',
    query: filterSchema,
    answer: ({ query, scope }, { inventory }) =>
      summarizeVolumes({ inventory, scope, filter: query }),
  }),
  readRoute({
    id: 'listWorkloads',
    path: 'workloads',
    summary: 'Workloads of the type server-with-volumes',
    query: listQuerySchema,
    answer: ({ query, scope }, { inventory }) =>
      listResources(['tap-workload'], { inventory, scope, filter: query }),
  }),
  readRoute({
    id: 'listPlugins',
    path: 'plugins',
    summary: "Nomad's CSI plugins",
    query: listQuerySchema,
    answer: ({ query, scope }, { inventory }) =>
      listResources(['nomad-csi-plugin'], { inventory, scope, filter: query }),
  }),
  readRoute({
    id: 'pollInventory',
    path: 'inventory',
    summary: 'A long poll for identities and relations, for the catalog module',
    servicesOnly: true,
    query: z.strictObject({
      cluster: z.string().optional().describe('Only this cluster'),
      since: z
        .string()
        .optional()
        .describe(
          'The cursor of an earlier reply. Without it, the reply is a snapshot',
        ),
      waitSeconds: z.coerce
        .number()
        .min(0)
        .max(55)
        .default(25)
        .describe('How long to wait for a change'),
    }),
    answer({ query: { waitSeconds, ...query }, scope, signal }, { feed }) {
      if (!scope.everything) {
        throw new NotAllowedError(
          'The inventory is for a service that may read every resource.',
        );
      }
      return feed.poll({
        ...query,
        waitMilliseconds: waitSeconds * 1000,
        signal,
      });
    },
  }),
];
