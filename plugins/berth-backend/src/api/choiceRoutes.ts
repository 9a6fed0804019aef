import { NotFoundError } from '@backstage/errors';
import { z } from 'zod';
import { Chooser } from './choices/Chooser';
import { choiceLists } from './choices/choiceLists';
import { volumeActions } from './choices/volumeActions';
import { readRoute, ReadRoute } from './ReadRoute';
import { entityRefSchema } from './selectResources';

const choiceQuerySchema = z.strictObject({
  of: z
    .enum([
      'cluster',
      'region',
      'namespace',
      'plugin',
      'storageClass',
      'nodePool',
      'volume',
    ])
    .describe('What to list'),
  kind: z
    .enum(['nomad', 'kubernetes'])
    .optional()
    .describe('For clusters: only those of this kind'),
  cluster: z
    .string()
    .optional()
    .describe('The cluster to look in. Needed for all but clusters'),
  region: z
    .string()
    .optional()
    .describe('For plugins and volumes: only those of this region'),
  namespace: z
    .string()
    .optional()
    .describe('The namespace to look in. Needed for volumes'),
  type: z
    .enum(['nomad-csi-volume', 'nomad-host-volume', 'kubernetes-volume-claim'])
    .optional()
    .describe('For volumes: only those of this type'),
  mode: z
    .enum(['apply', 'render'])
    .optional()
    .describe(
      'With render, also the clusters and namespaces that Berth may not write to',
    ),
});

/** What forms and buttons offer. They only advise: each operation authorizes for itself. */
export const choiceRoutes: ReadRoute[] = [
  readRoute({
    id: 'listChoices',
    path: 'choices',
    summary: 'The values that the caller may use in an action, for form fields',
    query: choiceQuerySchema,
    async answer({ query, scope, credentials }, sources) {
      const chooser = await Chooser.for({
        ...sources,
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
    id: 'listVolumeActions',
    path: 'volumes/actions',
    summary: 'What the caller may do with a volume, for its buttons',
    query: z.strictObject({
      entityRef: entityRefSchema().describe("The volume's entity reference"),
    }),
    async answer({ query: { entityRef }, scope, credentials }, sources) {
      const resource = sources.inventory.find(entityRef)?.resource;
      if (!resource || !scope.allows(resource)) {
        throw new NotFoundError(
          `There is no volume ${entityRef} that you may read.`,
        );
      }
      return {
        items: volumeActions(
          resource,
          await Chooser.for({ ...sources, scope, credentials }),
        ),
      };
    },
  }),
];
