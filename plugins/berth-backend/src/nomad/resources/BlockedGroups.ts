import { BlockedGroup } from '../../findings/nomad/subjects';
import { TaskGroup } from '../../inventory/InventorySource';
import { RegionState } from '../RegionState';
import { keyOf } from '../sync/CollectionReader';
import { groupKey } from './VolumeUsage';

/** The task groups that the scheduler cannot place. */
export class BlockedGroups {
  private readonly groups: Map<string, BlockedGroup>;

  constructor({ blockedEvaluations, jobs }: RegionState) {
    // An evaluation stays blocked for a while after its job was stopped.
    const wanted = new Set(
      jobs.filter(({ item }) => !item.stopped).map(({ item }) => keyOf(item)),
    );
    const blocked = blockedEvaluations
      .filter(({ item }) =>
        wanted.has(keyOf({ namespace: item.namespace, id: item.job })),
      )
      .flatMap(({ item: { namespace, job, failures } }) =>
        failures.map(failure => ({ namespace, job, ...failure })),
      );
    this.groups = new Map(blocked.map(group => [groupKey(group), group]));
  }

  among(groups: TaskGroup[]): BlockedGroup[] {
    return groups.flatMap(group => this.groups.get(groupKey(group)) ?? []);
  }
}
