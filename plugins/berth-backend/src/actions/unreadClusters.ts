import { Inventory } from '../inventory/Inventory';

/** The clusters of which a reply may lack something, so that an assistant takes no absence for a fact. */
export function unreadClusters(inventory: Inventory, cluster?: string) {
  return inventory
    .statuses()
    .filter(({ name, state }) => name === (cluster ?? name) && state !== 'ok')
    .map(({ name, state }) => ({ name, state }));
}
