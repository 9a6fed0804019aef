import { stringifyEntityRef } from '@backstage/catalog-model';
import { CatalogService } from '@backstage/plugin-catalog-node';
import { Choice } from '@berth/backstage-plugin-berth-common';
import { WritePermissions } from '../access/WritePermissions';
import { InventoryViewer } from '../inventory/InventoryViewer';

const fields = [
  'kind',
  'metadata.name',
  'metadata.namespace',
  'metadata.title',
  'spec.profile.displayName',
];

/** The groups for which the caller may act: their own, or all for an admin. A user in no group is offered as the owner. */
export async function ownerChoices(
  caller: WritePermissions,
  { credentials }: InventoryViewer,
  catalog: CatalogService,
): Promise<Choice[]> {
  const groups = caller.memberships.filter(ref => ref.startsWith('group:'));
  const own = groups.length > 0 ? groups : caller.memberships;
  const { items } = await (caller.belongsTo([])
    ? catalog.getEntities(
        { filter: { kind: 'group' }, fields },
        { credentials },
      )
    : catalog.getEntitiesByRefs({ entityRefs: own, fields }, { credentials }));
  const names = new Map(
    items
      .filter(entity => entity !== undefined)
      .map(entity => [
        stringifyEntityRef(entity),
        Object(entity.spec?.profile).displayName ?? entity.metadata.title,
      ]),
  );
  return Array.from(new Set([...own, ...names.keys()]), value => ({
    value,
    name: names.get(value),
  }));
}
