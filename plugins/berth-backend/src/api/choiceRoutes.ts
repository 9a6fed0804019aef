import { NotFoundError } from '@backstage/errors';
import { z } from 'zod';
import { Access } from '../access/Access';
import { BerthConfig } from '../config/readBerthConfig';
import { Inventory } from '../inventory/Inventory';
import { Chooser } from './choices/Chooser';
import { choiceLists } from './choices/choiceLists';
import { volumeActions } from './choices/volumeActions';
import { readRoute, ReadRoute } from './ReadRoute';
import { entityRefSchema } from './selectResources';

const choiceQuerySchema = z.strictObject({
  of: z.enum([
    'cluster',
    'region',
    'namespace',
    'plugin',
    'storageClass',
    'nodePool',
    'volume',
  ]),
  kind: z.enum(['nomad', 'kubernetes']).optional(),
  cluster: z.string().optional(),
  region: z.string().optional(),
  namespace: z.string().optional(),
  type: z
    .enum(['nomad-csi-volume', 'nomad-host-volume', 'kubernetes-volume-claim'])
    .optional(),
  mode: z.enum(['apply', 'render']).optional(),
});

/** What forms and buttons offer. They only advise: each operation authorizes for itself. */
export function choiceRoutes(options: {
  config: BerthConfig;
  inventory: Inventory;
  access: Access;
}): ReadRoute[] {
  return [
    readRoute({
      path: 'choices',
      query: choiceQuerySchema,
      async answer({ query, scope, credentials }) {
        const chooser = await Chooser.for({
          ...options,
          scope,
          credentials,
          mode: query.mode,
        });
        const items = choiceLists[query.of](query, chooser);
        return {
          items: items.sort((a, b) =>
            (a.name ?? a.value).localeCompare(b.name ?? b.value),
          ),
        };
      },
    }),
    readRoute({
      path: 'volumes/actions',
      query: z.strictObject({ entityRef: entityRefSchema() }),
      async answer({ query: { entityRef }, scope, credentials }) {
        const resource = options.inventory.find(entityRef)?.resource;
        if (!resource || !scope.allows(resource)) {
          throw new NotFoundError(
            `There is no volume ${entityRef} that you may read.`,
          );
        }
        return {
          items: volumeActions(
            resource,
            await Chooser.for({ ...options, scope, credentials }),
          ),
        };
      },
    }),
  ];
}
