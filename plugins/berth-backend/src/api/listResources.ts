import { parseEntityRef, stringifyEntityRef } from '@backstage/catalog-model';
import {
  Page,
  ResourceType,
  Severity,
} from '@berth/backstage-plugin-berth-common';
import { z } from 'zod';
import { ReadScope } from '../access/Access';
import { Inventory } from '../inventory/Inventory';
import { AnyResource } from '../inventory/InventorySource';

const SEVERITIES = [
  'critical',
  'warning',
  'info',
] as const satisfies Severity[];

const entityRef = (defaultKind?: string) =>
  z.string().transform((text, context) => {
    try {
      return stringifyEntityRef(parseEntityRef(text, { defaultKind }));
    } catch {
      context.addIssue(
        'Write an entity reference, like component:default/shop',
      );
      return z.NEVER;
    }
  });

export const listQuerySchema = z.strictObject({
  entityRef: entityRef().optional(),
  owner: entityRef('group').optional(),
  cluster: z.string().optional(),
  severity: z.enum(SEVERITIES).optional(),
  limit: z.coerce.number().int().min(1).max(500).default(100),
  cursor: z
    .base64url()
    .transform(cursor => Buffer.from(cursor, 'base64url').toString())
    .refine(key => /^\d\0/.test(key), 'Pass the nextCursor of an earlier reply')
    .optional(),
});

/** One page of the resources that the viewer may read, the worst problems first. */
export function listResources(options: {
  inventory: Inventory;
  types: ResourceType[];
  query: z.output<typeof listQuerySchema>;
  scope: ReadScope;
}): Page<AnyResource> {
  const { inventory, types, query, scope } = options;
  const remaining = inventory
    .resources(query)
    .filter(
      resource =>
        types.includes(resource.type) &&
        (query.owner === undefined || resource.owner === query.owner) &&
        (query.severity === undefined ||
          resource.findings.some(
            ({ severity }) => severity === query.severity,
          )) &&
        scope.allows(resource),
    )
    .map(resource => ({ resource, key: sortKey(resource) }))
    // The cursor is a position in the order, so paging survives additions and removals.
    .filter(({ key }) => key > (query.cursor ?? ''))
    .sort((a, b) => (a.key < b.key ? -1 : 1));

  const page = remaining.slice(0, query.limit);
  return {
    items: page.map(({ resource }) => resource),
    nextCursor:
      remaining.length > page.length
        ? Buffer.from(page[page.length - 1].key).toString('base64url')
        : undefined,
  };
}

function sortKey({ findings, name, entityRef: ref }: AnyResource): string {
  const ranks = findings.map(({ severity }) => SEVERITIES.indexOf(severity));
  return [Math.min(SEVERITIES.length, ...ranks), name.toLowerCase(), ref].join(
    '\0',
  );
}
