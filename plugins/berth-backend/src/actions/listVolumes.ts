import { z } from 'zod/v3';
import { listQuerySchema, listResources } from '../api/listResources';
import { parseQuery } from '../api/parseQuery';
import { selectResources } from '../api/selectResources';
import { VOLUME_TYPES } from '../api/summarizeVolumes';
import { SEVERITIES } from '../findings/Rule';
import { LONGEST_LIST } from './abridge';
import {
  abridgedField,
  findingFields,
  placeFields,
  resourceFields,
  text,
} from './fields';
import { readAction } from './ReadAction';
import { unreadClusters } from './unreadClusters';

export const listVolumes = readAction({
  name: 'list-volumes',
  title: 'List volumes',
  description:
    'Lists the Nomad volumes and Kubernetes claims that the caller may read, those with the worst findings first. Use diagnose-volume to learn the cause of a finding and its fix.',
  input: z
    .object({
      ...placeFields,
      entityRef: text(
        'Only what this component or system uses, such as component:default/shop',
      ).optional(),
      owner: text(
        'Only those of this owner, such as group:default/team-a',
      ).optional(),
      severity: z
        .enum(SEVERITIES)
        .optional()
        .describe('Only those with a finding of this severity'),
      finding: text(
        'Only those with a finding of this code, such as unused',
      ).optional(),
      search: text(
        'Only those with this text in the name, id or namespace',
      ).optional(),
      limit: z
        .number()
        .int()
        .min(1)
        .max(LONGEST_LIST)
        .default(20)
        .describe('How many to return'),
      cursor: z
        .string()
        .optional()
        .describe('The nextCursor of the previous page'),
    })
    .strict(),
  output: z.object({
    total: z.number().describe('How many match, on all pages'),
    volumes: z.array(
      z.object({
        ...resourceFields,
        capacityBytes: z.number().optional().describe('Absent when unknown'),
        findings: z.array(z.object(findingFields)),
      }),
    ),
    nextCursor: z.string().optional(),
    unreadClusters: z
      .array(z.object({ name: z.string(), state: z.string() }))
      .describe('Clusters whose volumes may be missing or stale'),
    abridged: abridgedField,
  }),
  answer(input, viewer) {
    const selection = { ...viewer, filter: parseQuery(listQuerySchema, input) };
    const { items, nextCursor } = listResources(VOLUME_TYPES, selection);
    return {
      total: selectResources(VOLUME_TYPES, selection).length,
      volumes: items,
      nextCursor,
      unreadClusters: unreadClusters(viewer.inventory, input.cluster),
    };
  },
});
