import {
  ResourcePage,
  ResourceType,
} from '@berth/backstage-plugin-berth-common';
import { z } from 'zod';
import { SEVERITIES } from '../findings/Rule';
import { AnyResource } from '../inventory/InventorySource';
import { asSeen } from './asSeen';
import { listClusters } from './listClusters';
import { filterSchema, Selection, selectResources } from './selectResources';

const PAGE_SIZES = 'A page has from 1 to 500 items';

export const listQuerySchema = filterSchema.extend({
  limit: z.coerce
    .number()
    .int()
    .min(1, PAGE_SIZES)
    .max(500, PAGE_SIZES)
    .default(100)
    .describe('The most items on a page'),
  cursor: z
    .base64url()
    .transform(cursor => Buffer.from(cursor, 'base64url').toString())
    .refine(key => /^\d\0/.test(key), 'Pass the nextCursor of an earlier reply')
    .optional()
    .describe('The nextCursor of the page before'),
});

/** One page of the resources that the viewer may read, the worst problems first. */
export function listResources<Type extends ResourceType>(
  types: Type[],
  selection: Selection & { filter: z.output<typeof listQuerySchema> },
): ResourcePage<Extract<AnyResource, { type: Type }>> {
  const { limit, cursor = '' } = selection.filter;
  const remaining = selectResources(types, selection)
    .map(resource => ({ resource, key: sortKey(resource) }))
    // The cursor is a position in the order, so paging survives additions and removals.
    .filter(({ key }) => key > cursor)
    .sort((a, b) => (a.key < b.key ? -1 : 1));

  const page = remaining.slice(0, limit);
  return {
    items: page.map(({ resource }) => asSeen(resource, selection)),
    nextCursor:
      remaining.length > page.length
        ? Buffer.from(page[page.length - 1].key).toString('base64url')
        : undefined,
    clusters: listClusters(selection.inventory, selection.scope).items,
  };
}

function sortKey({ findings: [worst], name, entityRef }: AnyResource): string {
  return [
    worst ? SEVERITIES.indexOf(worst.severity) : SEVERITIES.length,
    name.toLowerCase(),
    entityRef,
  ].join('\0');
}
