import {
  ClusterStatus,
  Page,
  ReadStatus,
} from '@berth/backstage-plugin-berth-common';
import { ReadScope } from '../access/Access';
import { Inventory } from '../inventory/Inventory';

/** The state of each cluster. Namespaces are named, and clusters quoted, only to a viewer who may read everything. */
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
  return {
    ...withoutQuotes(status),
    missingRights: [...rights.values()],
    regions: status.regions?.map(withoutQuotes),
  };
}

// A cluster's own words may name the object that it failed to read.
function withoutQuotes<Status extends ReadStatus>(status: Status): Status {
  const problems = status.problems.map(problem =>
    problem.replace(/( answered \d{3}): .*/s, '$1.'),
  );
  return { ...status, problems: [...new Set(problems)] };
}
