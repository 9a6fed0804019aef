import { hasStatus } from '../../connection/ClusterError';
import { NomadClient } from '../NomadClient';
import { CollectionSpec, Listed, NO_SUCH_NAME } from './CollectionSpec';
import { forEachConcurrently } from './forEachConcurrently';
import { RightsCheck } from './RightsCheck';

export interface Entry<Item, Detail = never> {
  item: Item;
  /** Absent for an id that Nomad's detail route cannot address. */
  detail?: Detail;
  observedAt: string;
  stale: boolean;
}

export interface Reading<Item, Detail> {
  entries: Map<string, Entry<Item, Detail>>;
  /** The namespaces, or names, whose every object is in `entries`. */
  proven: ReadonlySet<string>;
  index: number;
  observedAt: string;
}

export function keyOf({
  namespace,
  id,
}: Pick<Listed, 'id' | 'namespace'>): string {
  return `${namespace ?? ''}/${id}`;
}

/** Makes the next reading of a collection from the last one, or rejects and changes nothing. */
export class CollectionReader<Item extends Listed, Detail> {
  readonly rights?: RightsCheck;
  // Kept across failed readings, so that a retry goes on where the failure was.
  private readonly details = new Map<
    string,
    { version: string; detail: Detail }
  >();

  constructor(
    private readonly spec: CollectionSpec<Item, Detail>,
    private readonly client: NomadClient,
  ) {
    this.rights = spec.guard && new RightsCheck(client, spec.guard);
  }

  async read(options: {
    previous?: Reading<Item, Detail>;
    targets: string[];
    signal: AbortSignal;
  }): Promise<Reading<Item, Detail>> {
    const { previous, targets, signal } = options;
    // A proof counts only with the list that it was made around.
    this.rights?.retain(previous?.proven);
    const list = () => this.client.list<never>(this.spec.list, signal);
    const { stubs, index } = await (this.rights?.around(
      targets,
      list,
      signal,
    ) ?? list());
    const observedAt = new Date().toISOString();

    const listed = stubs.map(stub => this.spec.toItem(stub));
    const forbidden = new Set<Item>();
    await forEachConcurrently(
      listed.filter(item => this.needsDetail(item)),
      async item => {
        if (!(await this.refreshDetail(item, signal))) {
          forbidden.add(item);
        }
      },
    );

    const entries = new Map<string, Entry<Item, Detail>>();
    // Volume lists also name objects of namespaces that the token may not read.
    for (const item of listed.filter(
      each => !forbidden.has(each) && !this.isRefused(each),
    )) {
      entries.set(keyOf(item), this.entryOf(item, observedAt));
    }
    const missing = [...(previous?.entries ?? [])].filter(
      ([key]) => !entries.has(key),
    );
    await forEachConcurrently(missing, async ([key, entry]) => {
      if (!(await this.isGone(entry.item, signal))) {
        entries.set(key, { ...entry, stale: true });
      }
    });

    [...this.details.keys()]
      .filter(key => !entries.has(key))
      .forEach(key => this.details.delete(key));
    const proven = new Set(this.rights?.proven);
    forbidden.forEach(item => proven.delete(this.targetOf(item)));
    return { entries, proven, index, observedAt };
  }

  /** The reading with the objects that were written at `index`. It removes nothing and proves nothing new. */
  async readWrittenAt(
    index: number,
    previous: Reading<Item, Detail>,
    signal: AbortSignal,
  ): Promise<Reading<Item, Detail>> {
    const { path, query } = this.spec.list;
    const { stubs } = await this.client.list<never>(
      { path, query: { ...query, filter: `ModifyIndex == ${index}` } },
      signal,
    );
    const observedAt = new Date().toISOString();
    const entries = new Map(previous.entries);
    await forEachConcurrently(
      stubs
        .map(stub => this.spec.toItem(stub))
        .filter(item => previous.proven.has(this.targetOf(item))),
      async item => {
        if (
          !this.needsDetail(item) ||
          (await this.refreshDetail(item, signal))
        ) {
          entries.set(keyOf(item), this.entryOf(item, observedAt));
        }
      },
    );
    return { ...previous, entries };
  }

  /** For a list whose index stands still: the reading as of now, unless the token's rights leave a doubt. */
  async confirm(
    previous: Reading<Item, Detail>,
    signal: AbortSignal,
  ): Promise<Reading<Item, Detail> | undefined> {
    if (
      [...previous.entries.values()].some(({ stale }) => stale) ||
      !(await this.rights?.holdsEverywhere(signal))
    ) {
      return undefined;
    }
    const observedAt = new Date().toISOString();
    const entries = new Map(
      Array.from(previous.entries, ([key, { item }]) => [
        key,
        this.entryOf(item, observedAt),
      ]),
    );
    return { ...previous, entries, observedAt };
  }

  private entryOf(item: Item, observedAt: string): Entry<Item, Detail> {
    const detail = this.details.get(keyOf(item))?.detail;
    return { item, detail, observedAt, stale: false };
  }

  private needsDetail(item: Item): boolean {
    return (
      item.version !== undefined &&
      this.isAddressable(item) &&
      item.version !== this.details.get(keyOf(item))?.version
    );
  }

  /** Resolves to whether the token may read the item. */
  private async refreshDetail(
    item: Item,
    signal: AbortSignal,
  ): Promise<boolean> {
    const reply = await this.getDetail(item, signal);
    if (typeof reply === 'object' && this.spec.toDetail && item.version) {
      this.details.set(keyOf(item), {
        version: item.version,
        detail: this.spec.toDetail(reply.wire),
      });
    }
    return reply !== 'forbidden';
  }

  private async isGone(item: Item, signal: AbortSignal): Promise<boolean> {
    if (!this.spec.detailPath) {
      return true;
    }
    // For an id that cannot be asked for, the right to have seen it in the list is the proof.
    const reply = await this.getDetail(
      this.isAddressable(item) ? item : { ...item, id: NO_SUCH_NAME },
      signal,
    );
    if (typeof reply === 'object') {
      // It exists and was not listed, which may be for want of the right to list.
      await this.rights?.probe(this.targetOf(item), signal);
    }
    return reply === 'not-found';
  }

  private async getDetail(
    item: Item,
    signal: AbortSignal,
  ): Promise<{ wire: never } | 'not-found' | 'forbidden'> {
    if (this.isRefused(item)) {
      return 'forbidden';
    }
    const path = `${this.spec.detailPath}/${encodeURIComponent(item.id)}`;
    try {
      return {
        wire: await this.client.get<never>(
          {
            path,
            query: { namespace: item.namespace },
            // Compressing thousands of small replies costs both ends more than sending them.
            headers: { 'accept-encoding': 'identity' },
          },
          signal,
        ),
      };
    } catch (error) {
      if (hasStatus(error, 403)) {
        await this.rights?.probe(this.targetOf(item), signal);
        return 'forbidden';
      }
      if (hasStatus(error, 404)) {
        return 'not-found';
      }
      throw error;
    }
  }

  private isAddressable({ id }: Item): boolean {
    return this.spec.isAddressable?.(id) ?? true;
  }

  private isRefused(item: Item): boolean {
    return this.rights?.isRefused(this.targetOf(item)) ?? false;
  }

  private targetOf(item: Item): string {
    return item.namespace ?? item.id;
  }
}
