import { NotFoundError } from '@backstage/errors';
import { z } from 'zod';
import { entityRefSchema, routesWith } from '../../builtIn/ReadRoute';
import { InventoryViewer } from '../inventory/InventoryViewer';
import { Choices, ChoiceServices } from './Choices';

const route = routesWith<ChoiceServices, InventoryViewer>();

export const choiceRoutes = [
  route({
    id: 'listChoices',
    path: 'choices',
    summary: 'The values that the caller may use in an action, for form fields',
    query: z.strictObject({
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
        .string()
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
      plugin: z
        .string()
        .optional()
        .describe('For storage classes: those of this CSI plugin'),
      type: z
        .string()
        .optional()
        .describe('For volumes: only those of this type'),
      mode: z
        .enum(['apply', 'render'])
        .optional()
        .describe(
          'With render, also the clusters and namespaces that Berth may not write to',
        ),
    }),
    async answer({ query, viewer }, services) {
      const choices = await Choices.for(viewer, services, query.mode);
      return {
        items: choices
          .list(query)
          .sort((a, b) => (a.name ?? a.value).localeCompare(b.name ?? b.value)),
      };
    },
  }),
  route({
    id: 'listVolumeActions',
    path: 'volumes/actions',
    summary: 'What the caller may do with a volume, for its buttons',
    query: z.strictObject({
      entityRef: entityRefSchema().describe("The volume's entity reference"),
    }),
    async answer({ query: { entityRef }, viewer }, services) {
      if (!viewer.find('resources', entityRef)) {
        throw new NotFoundError(
          `There is no volume ${entityRef} that you may read.`,
        );
      }
      const volume = viewer.find('volumes', entityRef);
      return {
        items: volume
          ? (await Choices.for(viewer, services)).volumeActions(volume)
          : [],
      };
    },
  }),
];
