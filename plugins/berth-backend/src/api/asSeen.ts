import { ReadScope } from '../access/Access';
import { Inventory } from '../inventory/Inventory';
import { AnyResource } from '../inventory/InventorySource';

/** A resource as it may go into a reply to this viewer. */
export function asSeen<Resource extends AnyResource>(
  resource: Resource,
  { inventory, scope }: { inventory: Inventory; scope: ReadScope },
): Resource {
  const seen = inventory.find(resource.entityRef)?.seenBy?.(scope.allows);
  return (seen as Resource | undefined) ?? resource;
}
