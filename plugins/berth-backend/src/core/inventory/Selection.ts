import {
  Severity,
  VolumeSummary,
  VolumeTotals,
} from '@berth/backstage-plugin-berth-common';
import { groupBy } from '@berth/backstage-plugin-berth-node';
import BTree from 'sorted-btree';
import { Entry, EntryFinding, ResourceGroup } from './ResourceGroup';

/** The filters that look at each resource. The others choose whole groups. */
export interface EntryFilter {
  severity?: Severity;
  finding?: string;
  /** In lower case. */
  search?: string;
}

/** Some groups of resources, less what a filter leaves out. */
export class Selection {
  constructor(
    readonly groups: ResourceGroup[],
    private readonly filter: EntryFilter = {},
  ) {}

  all(): Entry[] {
    return this.groups.flatMap(group =>
      [...group.entries()].filter(entry => this.passes(entry)),
    );
  }

  /** The first entries after a sort key. */
  first(count: number, after = ''): Entry[] {
    return firstOf(
      this.groups.map(group => group.entries(after)),
      count,
      entry => entry.sortKey !== after && this.passes(entry),
    );
  }

  /** The first findings after a sort key. The filters by severity and code apply to each finding. */
  firstFindings(count: number, after = ''): EntryFinding[] {
    return firstOf(
      this.groups.map(group => group.findings(after)),
      count,
      ({ sortKey, entry, finding }) =>
        sortKey !== after && this.passes(entry, [finding]),
    );
  }

  summarize(): VolumeSummary {
    const { severity, finding, search } = this.filter;
    const groups =
      severity || finding !== undefined || search
        ? ResourceGroup.of(this.all())
        : this.groups;
    const having = (wanted: Severity) =>
      groups.reduce((total, group) => total + group.withSeverity[wanted], 0);
    return {
      ...totalsOf(groups),
      bySeverity: {
        critical: sum(groups, 'critical'),
        warning: sum(groups, 'warning'),
        info: sum(groups, 'info'),
      },
      withSeverity: {
        critical: having('critical'),
        warning: having('warning'),
        info: having('info'),
      },
      staleCount: sum(groups, 'staleCount'),
      byOwner: Array.from(
        groupBy(groups, group => group.subject.owner),
        ([owner, owned]) => ({ owner, ...totalsOf(owned) }),
      ).sort(
        (a, b) =>
          b.capacityBytes - a.capacityBytes || a.owner.localeCompare(b.owner),
      ),
    };
  }

  private passes({ resource }: Entry, findings = resource.findings): boolean {
    const { severity, finding, search } = this.filter;
    const { name, id, namespace } = resource;
    return (
      (severity === undefined ||
        findings.some(found => found.severity === severity)) &&
      (finding === undefined ||
        findings.some(found => found.code === finding)) &&
      (!search ||
        [name, id, namespace].some(text =>
          text?.toLowerCase().includes(search),
        ))
    );
  }
}

/** Merges sorted lists. Of each it reads no more than could be among the first. */
function firstOf<Item extends { sortKey: string }>(
  lists: Iterable<Item>[],
  count: number,
  passes: (item: Item) => boolean,
): Item[] {
  const best = new BTree<string, Item>();
  let worstKey: string | undefined;
  for (const list of lists) {
    for (const item of list) {
      if (worstKey !== undefined && item.sortKey > worstKey) {
        break;
      }
      if (passes(item)) {
        best.set(item.sortKey, item);
        if (best.size > count) {
          best.delete(worstKey!);
        }
        worstKey = best.size === count ? best.maxKey() : undefined;
      }
    }
  }
  return best.valuesArray();
}

function sum(
  groups: ResourceGroup[],
  field: keyof ResourceGroup['totals'],
): number {
  return groups.reduce((total, group) => total + group.totals[field], 0);
}

function totalsOf(groups: ResourceGroup[]): VolumeTotals {
  return {
    count: sum(groups, 'count'),
    capacityBytes: sum(groups, 'capacityBytes'),
    unknownCapacityCount: sum(groups, 'unknownCapacityCount'),
    unusedCount: sum(groups, 'unusedCount'),
    unusedBytes: sum(groups, 'unusedBytes'),
  };
}
