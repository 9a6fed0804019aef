import { NotAllowedError } from '@backstage/errors';
import { ResourceType } from '@berth/backstage-plugin-berth-common';
import { z } from 'zod';
import { Inventory } from '../inventory/Inventory';
import { InventoryFeed } from '../inventory/InventoryFeed';
import { listClusters } from './listClusters';
import { listQuerySchema, listResources } from './listResources';
import { readRoute, ReadRoute } from './ReadRoute';
import { filterSchema } from './selectResources';
import { summarizeVolumes, VOLUME_TYPES } from './summarizeVolumes';

const LISTS: Record<string, ResourceType[]> = {
  volumes: VOLUME_TYPES,
  workloads: ['tap-workload'],
  plugins: ['nomad-csi-plugin'],
};

export function inventoryRoutes(inventory: Inventory): ReadRoute[] {
  const feed = new InventoryFeed(inventory);
  return [
    readRoute({
      path: 'clusters',
      query: z.strictObject({}),
      answer: ({ scope }) => listClusters(inventory, scope),
    }),
    ...Object.entries(LISTS).map(([path, types]) =>
      readRoute({
        path,
        query: listQuerySchema,
        answer: ({ query, scope }) =>
          listResources(types, { inventory, scope, filter: query }),
      }),
    ),
    readRoute({
      path: 'volumes/summary',
      query: filterSchema,
      answer: ({ query, scope }) =>
        summarizeVolumes({ inventory, scope, filter: query }),
    }),
    readRoute({
      path: 'inventory',
      servicesOnly: true,
      query: z.strictObject({
        cluster: z.string().optional(),
        since: z.string().optional(),
        waitSeconds: z.coerce.number().min(0).max(55).default(25),
      }),
      answer({ query: { waitSeconds, ...query }, scope, signal }) {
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
}
