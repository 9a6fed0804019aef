import { randomUUID } from 'node:crypto';
import { ServiceUnavailableError } from '@backstage/errors';
import {
  InventoryItem,
  InventoryUpdate,
} from '@berth/backstage-plugin-berth-common';
import { Timing } from '../config/readBerthConfig';
import { pause } from '../connection/pause';
import { ClusterView, Inventory, LinkedRecord } from './Inventory';

const SETTLE_MILLISECONDS = 25;
const MOST_TOMBSTONES = 50_000;

interface Change {
  revision: number;
  cluster: string;
}

/** Tells the catalog module what changed in identity and relations. State never counts as a change. */
export class InventoryFeed {
  // A cursor of another process, or of before the tombstones were dropped, gets a snapshot.
  private epoch = randomUUID();
  private revision = 0;
  private readonly items = new Map<string, Change & { item: InventoryItem }>();
  private readonly tombstones = new Map<string, Change>();
  private readonly seen = new Map<
    string,
    { view: WeakRef<ClusterView>; scopes: string; revision: number }
  >();

  constructor(
    private readonly inventory: Inventory,
    private readonly timing: Timing,
    /** Brings in what the inventory otherwise polls for, so that an entity is right when it is first written. */
    private readonly catchUp: () => Promise<void>,
  ) {}

  async poll(options: {
    cluster?: string;
    since?: string;
    waitMilliseconds: number;
    signal: AbortSignal;
  }): Promise<InventoryUpdate> {
    const { cluster, since, signal } = options;
    const deadline = Date.now() + options.waitMilliseconds;
    for (;;) {
      await this.catchUp();
      const reply = this.inventory.linked
        ? this.changesSince(since, cluster)
        : undefined;
      const expired = Date.now() >= deadline || signal.aborted;
      if (reply && (reply.news || expired)) {
        return reply.update;
      }
      if (expired) {
        throw new ServiceUnavailableError(
          "Berth has not read the catalog's components yet.",
        );
      }
      const changed = new AbortController();
      const unsubscribe = this.inventory.subscribe(() => changed.abort());
      await pause(
        deadline - Date.now(),
        AbortSignal.any([signal, changed.signal]),
      );
      unsubscribe();
      // Lets a burst of changes cost one rebuild.
      await pause(Math.min(SETTLE_MILLISECONDS, deadline - Date.now()), signal);
    }
  }

  private changesSince(since: string | undefined, cluster: string | undefined) {
    const views = this.inventory.views(cluster);
    views.forEach(view => this.record(view));

    const [epoch, revision] = since?.split('.') ?? [];
    const isDelta = epoch === this.epoch && Number(revision) <= this.revision;
    const isNew = (change: Change) =>
      (cluster === undefined || change.cluster === cluster) &&
      (!isDelta || change.revision > Number(revision));
    const update: InventoryUpdate = {
      cursor: `${this.epoch}.${this.revision}`,
      kind: isDelta ? 'delta' : 'snapshot',
      items: [...this.items.values()].filter(isNew).map(({ item }) => item),
      // An old removal is no proof now: another replica may have seen the object come back.
      removed: [...(isDelta ? this.tombstones : [])]
        .filter(([, change]) => isNew(change))
        .map(([entityRef]) => entityRef),
      complete: views.flatMap(view => view.complete),
      // A watch that times out and then a list that does, with room for pauses and pages.
      lagSeconds:
        (2 * (this.timing.refreshInterval + this.timing.requestTimeout)) / 1000,
      unreachable: cluster !== undefined && this.isUnreachable(cluster),
    };
    const scopesChanged = [...this.seen].some(([name, seen]) =>
      isNew({ cluster: name, revision: seen.revision }),
    );
    return {
      update,
      news:
        !isDelta ||
        scopesChanged ||
        update.items.length + update.removed.length > 0,
    };
  }

  private isUnreachable(cluster: string): boolean {
    return this.inventory
      .statuses()
      .some(({ name, state }) => name === cluster && state === 'unreachable');
  }

  private record(view: ClusterView): void {
    const { cluster, records } = view;
    const seen = this.seen.get(cluster);
    if (seen?.view.deref() === view) {
      return;
    }
    if (this.tombstones.size > MOST_TOMBSTONES) {
      this.tombstones.clear();
      this.epoch = randomUUID();
    }
    const revision = ++this.revision;
    for (const [entityRef, record] of records) {
      const item = toItem(record);
      const known = this.items.get(entityRef)?.item;
      if (!known || !isSame(known, item)) {
        this.items.set(entityRef, { revision, cluster, item });
        this.tombstones.delete(entityRef);
      }
    }
    for (const [entityRef, item] of this.items) {
      if (item.cluster === cluster && !records.has(entityRef)) {
        this.items.delete(entityRef);
        this.tombstones.set(entityRef, { revision, cluster });
      }
    }
    const scopes = JSON.stringify([view.complete, this.isUnreachable(cluster)]);
    this.seen.set(cluster, {
      view: new WeakRef(view),
      scopes,
      revision: seen?.scopes === scopes ? seen.revision : revision,
    });
  }
}

// The rest of an item is its identity, which its reference stands for.
function isSame(a: InventoryItem, b: InventoryItem): boolean {
  return (
    a.name === b.name &&
    a.owner === b.owner &&
    a.system === b.system &&
    a.uiUrl === b.uiUrl &&
    a.dependsOn.join() === b.dependsOn.join() &&
    a.dependencyOf.join() === b.dependencyOf.join()
  );
}

function toItem({
  resource,
  dependsOn,
  dependencyOf,
}: LinkedRecord): InventoryItem {
  const {
    entityRef,
    type,
    cluster,
    region,
    namespace,
    id,
    qualifier,
    name,
    owner,
    system,
    uiUrl,
  } = resource;
  return {
    entityRef,
    type,
    cluster,
    region,
    namespace,
    id,
    qualifier,
    name,
    owner,
    system,
    uiUrl,
    dependsOn,
    dependencyOf,
  };
}
