import { NotFoundError } from '@backstage/errors';
import { z } from 'zod';
import { ReadScope } from '../access/Access';
import { CatalogReader } from '../catalog/CatalogReader';
import { Inventory } from '../inventory/Inventory';
import { PoolSamples } from '../store/PoolSamples';
import { listQuerySchema, listResources } from './listResources';
import { readRoute, ReadRoute } from './ReadRoute';
import { entityRefSchema } from './selectResources';

const amount = (most: number) => z.coerce.number().int().min(1).max(most);

export function poolRoutes(options: {
  inventory: Inventory;
  samples: PoolSamples;
  catalog: CatalogReader;
}): ReadRoute[] {
  const { inventory, samples, catalog } = options;

  function findPool(entityRef: string, scope: ReadScope) {
    const record = inventory.find(entityRef);
    if (
      record?.resource.type !== 'nomad-autoscaler-pool' ||
      !scope.allows(record.resource)
    ) {
      throw new NotFoundError(
        `There is no pool ${entityRef} that you may read.`,
      );
    }
    return { ...record, resource: record.resource };
  }

  return [
    readRoute({
      path: 'pools',
      query: listQuerySchema,
      async answer({ query, scope, credentials }) {
        const page = listResources(['nomad-autoscaler-pool'], {
          inventory,
          scope,
          filter: query,
        });
        const readable = await catalog.readable(
          [...new Set(page.items.flatMap(pool => pool.components))],
          credentials,
        );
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
      path: 'pools/history',
      query: z.strictObject({
        entityRef: entityRefSchema(),
        range: z.enum(['hour', 'day', 'week']),
      }),
      answer: ({ query, scope }) =>
        samples.history(
          findPool(query.entityRef, scope).resource.entityRef,
          query.range,
        ),
    }),
    readRoute({
      path: 'pools/what-if',
      query: z.strictObject({
        entityRef: entityRefSchema(),
        count: amount(100_000),
        cpu: amount(10_000_000),
        memory: amount(100_000_000),
      }),
      answer({ query: { entityRef, ...load }, scope }) {
        const { resource, whatIf } = findPool(entityRef, scope);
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
}
