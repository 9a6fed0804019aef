import { ClusterStatus, Page } from '@berth/backstage-plugin-berth-common';
import { ReadScope } from '../access/Access';
import { Inventory } from '../inventory/Inventory';

/** The state of each cluster. Namespaces are named only to a viewer who may read everything. */
export function listClusters(
  inventory: Inventory,
  scope: ReadScope,
): Page<ClusterStatus> {
  const statuses = inventory.statuses();
  return {
    items: scope.everything ? statuses : statuses.map(withoutNamespaces),
  };
}

function withoutNamespaces(status: ClusterStatus): ClusterStatus {
  const rights = new Map(
    status.missingRights.map(({ right, region }) => [
      `${right} ${region}`,
      { right, region },
    ]),
  );
  return { ...status, missingRights: [...rights.values()] };
}
