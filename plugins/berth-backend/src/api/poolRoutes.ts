import { NotFoundError } from '@backstage/errors';
import { z } from 'zod';
import { ReadScope } from '../access/Access';
import { Inventory } from '../inventory/Inventory';
import { listQuerySchema, listResources } from './listResources';
import { readRoute, ReadRoute } from './ReadRoute';
import { entityRefSchema } from './selectResources';

const amount = (most: number) => z.coerce.number().int().min(1).max(most);

const poolRef = entityRefSchema().describe("The pool's entity reference");

function findPool(inventory: Inventory, entityRef: string, scope: ReadScope) {
  const record = inventory.find(entityRef);
  if (
    record?.resource.type !== 'nomad-autoscaler-pool' ||
    !scope.allows(record.resource)
  ) {
    throw new NotFoundError(`There is no pool ${entityRef} that you may read.`);
  }
  return { ...record, resource: record.resource };
}

export const poolRoutes: ReadRoute[] = [
  readRoute({
    id: 'listPools',
    path: 'pools',
    summary:
      'Autoscaler pools, with their checks and an estimate of their next move',
    query: listQuerySchema,
    async answer({ query, scope, credentials }, { inventory, catalog }) {
      const page = listResources(['nomad-autoscaler-pool'], {
        inventory,
        scope,
        filter: query,
      });
      const asked = query.entityRef?.startsWith('component:')
        ? [query.entityRef]
        : [];
      const readable = await catalog.readable(
        [
          ...new Set([
            ...asked,
            ...page.items.flatMap(pool => pool.components),
          ]),
        ],
        credentials,
      );
      // Or the filter would tell what `components` hides.
      if (asked.some(ref => !readable.has(ref))) {
        return { items: [], clusters: page.clusters };
      }
      return {
        ...page,
        items: page.items.map(pool => ({
          ...pool,
          components: pool.components.filter(ref => readable.has(ref)),
        })),
      };
    },
  }),
  readRoute({
    id: 'getPoolHistory',
    path: 'pools/history',
    summary: "A pool's nodes and metrics over time, in at most 360 steps",
    query: z.strictObject({
      entityRef: poolRef,
      range: z
        .enum(['hour', 'day', 'week'])
        .describe('The period, which ends now'),
    }),
    answer: ({ query, scope }, { inventory, samples }) =>
      samples.history(
        findPool(inventory, query.entityRef, scope).resource.entityRef,
        query.range,
      ),
  }),
  readRoute({
    id: 'getPoolWhatIf',
    path: 'pools/what-if',
    summary: "A pool's estimate if it had more tasks",
    query: z.strictObject({
      entityRef: poolRef,
      count: amount(100_000).describe('How many tasks to add'),
      cpu: amount(10_000_000).describe('The CPU of each, in MHz'),
      memory: amount(100_000_000).describe('The memory of each, in MB'),
    }),
    answer({ query: { entityRef, ...load }, scope }, { inventory }) {
      const { resource, whatIf } = findPool(inventory, entityRef, scope);
      return (
        whatIf?.(load) ?? {
          fitsNoNode: false,
          checks: resource.checks,
          estimate: resource.estimate,
        }
      );
    },
  }),
];
