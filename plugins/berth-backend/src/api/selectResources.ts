import { parseEntityRef, stringifyEntityRef } from '@backstage/catalog-model';
import { ResourceType } from '@berth/backstage-plugin-berth-common';
import { z } from 'zod';
import { ReadScope } from '../access/Access';
import { SEVERITIES } from '../findings/Rule';
import { Inventory } from '../inventory/Inventory';
import { AnyResource } from '../inventory/InventorySource';

export const entityRefSchema = (defaultKind?: string) =>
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

export const filterSchema = z.strictObject({
  entityRef: entityRefSchema()
    .optional()
    .describe(
      "Only the resource itself, what a component uses, what a system's components use, or what a group owns",
    ),
  owner: entityRefSchema('group')
    .optional()
    .describe('Only those of this group or user'),
  cluster: z.string().optional().describe('Only those in this cluster'),
  namespace: z.string().optional().describe('Only those in this namespace'),
  severity: z
    .enum(SEVERITIES)
    .optional()
    .describe('Only those with a finding of this severity'),
  finding: z
    .string()
    .optional()
    .describe('Only those with a finding of this code'),
  type: z
    .string()
    .optional()
    .describe('Only those of this type, such as nomad-csi-volume'),
  search: z
    .string()
    .max(200)
    .trim()
    .toLowerCase()
    .optional()
    .describe(
      'Only those with this text in the name, id or namespace, in any case',
    ),
});

export interface Selection {
  inventory: Inventory;
  filter: z.output<typeof filterSchema>;
  scope: ReadScope;
}

/** The resources of these types that pass the filter, and that the viewer may read. */
export function selectResources<Type extends ResourceType>(
  types: Type[],
  { inventory, filter, scope }: Selection,
) {
  const { namespace, owner, severity, finding, type, search } = filter;
  return inventory
    .resources(filter, scope.allows)
    .filter(
      (resource): resource is Extract<AnyResource, { type: Type }> =>
        types.some(listed => listed === resource.type) &&
        (type === undefined || resource.type === type) &&
        (namespace === undefined || resource.namespace === namespace) &&
        (owner === undefined || resource.owner === owner) &&
        (severity === undefined ||
          resource.findings.some(found => found.severity === severity)) &&
        (finding === undefined ||
          resource.findings.some(found => found.code === finding)) &&
        (!search ||
          [resource.name, resource.id, resource.namespace].some(text =>
            text?.toLowerCase().includes(search),
          )) &&
        scope.allows(resource),
    );
}
