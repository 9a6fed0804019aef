import { LoggerService } from '@backstage/backend-plugin-api';
import { MissingRight } from '@berth/backstage-plugin-berth-common';
import { Backoff } from '../../connection/Backoff';
import { hasStatus } from '../../connection/ClusterError';
import { pause } from '../../connection/pause';
import { ReadHealth } from '../../inventory/ReadHealth';
import { NomadClient } from '../NomadClient';
import { CollectionReader, Entry, Reading } from './CollectionReader';
import { CollectionSpec, Listed } from './CollectionSpec';

const SHORTEST_CYCLE_MILLISECONDS = 200;
const LONGEST_REST_MILLISECONDS = 2000;
const SECOND_OPINION_MILLISECONDS = 1000;
/** From here on, a whole list takes long enough to be worth a shortcut. */
const LONG_LIST = 1000;

export interface CollectionOptions {
  client: NomadClient;
  refreshInterval: number;
  logger: LoggerService;
}

/** One kind of object in one region, kept current by a blocking query. */
export class Collection<Item extends Listed, Detail = never> {
  readonly health: ReadHealth;
  private readonly reader: CollectionReader<Item, Detail>;
  private reading?: Reading<Item, Detail>;
  private watching?: Promise<number | undefined>;
  private wake?: () => void;

  constructor(
    readonly spec: CollectionSpec<Item, Detail>,
    private readonly options: CollectionOptions,
  ) {
    this.health = new ReadHealth(spec.label, options.logger);
    this.reader = new CollectionReader(spec, options.client);
  }

  /** The last good reading, marked stale if a later one failed. */
  entries(): Entry<Item, Detail>[] {
    const entries = [...(this.reading?.entries.values() ?? [])];
    return this.health.current
      ? entries
      : entries.map(entry => ({ ...entry, stale: true }));
  }

  /** The namespaces, or names, where an object that is not in `entries` does not exist. */
  proven(): string[] {
    return this.health.current ? [...this.lastProven()].sort() : [];
  }

  /** The same as of the last good reading. */
  lastProven(): ReadonlySet<string> {
    return this.reading?.proven ?? new Set();
  }

  missingRights(): MissingRight[] {
    const missing = this.reader.rights?.missing() ?? [];
    const refused = hasStatus(this.health.failure?.error, 403);
    return refused && missing.length === 0
      ? [{ right: this.spec.right }]
      : missing;
  }

  /** Ends the present wait, for a change that does not move this list's index. */
  refresh(): void {
    this.wake?.();
  }

  async run(options: {
    signal: AbortSignal;
    targets(): string[];
    onChange(): void;
  }): Promise<void> {
    const { signal, targets, onChange } = options;
    const backoff = new Backoff(this.options.refreshInterval);
    let refusals = 0;

    while (!signal.aborted) {
      const woken = new Promise<undefined>(resolve => {
        this.wake = () => resolve(undefined);
      });
      const started = Date.now();
      let reading: Reading<Item, Detail>;
      try {
        reading = await this.reader.read({
          previous: this.reading,
          targets: targets(),
          signal,
        });
      } catch (error) {
        if (!signal.aborted) {
          this.health.fail(error);
          onChange();
          await backoff.wait(error, signal);
        }
        continue;
      }
      this.accept(reading);
      onChange();

      // A server that is starting refuses every token for a moment, and no index moves when it stops doing so.
      const refusalsBefore = refusals;
      refusals = this.missingRights().length;
      if (refusals > refusalsBefore) {
        await pause(SECOND_OPINION_MILLISECONDS, signal);
        continue;
      }

      // On a cluster that never stops changing, a slow list is followed by a rest.
      const rest = Math.min(Date.now() - started, LONGEST_REST_MILLISECONDS);
      const notBefore =
        Date.now() + Math.max(rest, SHORTEST_CYCLE_MILLISECONDS);
      await this.untilListIsDue(reading, { woken, backoff, onChange, signal });
      await pause(notBefore - Date.now(), signal);
    }
  }

  private accept(reading: Reading<Item, Detail>): void {
    this.reading = reading;
    this.health.succeed(reading.observedAt);
  }

  private async untilListIsDue(
    listed: Reading<Item, Detail>,
    options: {
      woken: Promise<undefined>;
      backoff: Backoff;
      onChange(): void;
      signal: AbortSignal;
    },
  ): Promise<void> {
    const { woken, backoff, onChange, signal } = options;
    let latest = listed;
    for (;;) {
      // A refresh leaves the watch open and uses it again. Nomad would count one that
      // was hung up against this address's 100 connections until its wait is over.
      this.watching ??= this.watch(listed.index, backoff, signal);
      const index = await Promise.race([woken, this.watching]);
      const sooner = await this.shortcut(latest, index, signal);
      if (sooner) {
        this.accept(sooner);
        onChange();
      }
      if (!sooner || index !== listed.index) {
        return;
      }
      latest = sooner;
      // A proxy that drops the query would have each watch return at once.
      await pause(SHORTEST_CYCLE_MILLISECONDS, signal);
    }
  }

  /** A long list is not read again while its index stands still, and the write that moved it is read first. */
  private async shortcut(
    reading: Reading<Item, Detail>,
    index: number | undefined,
    signal: AbortSignal,
  ): Promise<Reading<Item, Detail> | undefined> {
    if (!this.spec.followsIndex || reading.entries.size < LONG_LIST || !index) {
      return undefined;
    }
    try {
      return index === reading.index
        ? await this.reader.confirm(reading, signal)
        : await this.reader.readWrittenAt(index, reading, signal);
    } catch {
      // The whole list comes next, and tells whether anything is wrong.
      return undefined;
    }
  }

  /** Resolves to the list's index, or to nothing after a failure. */
  private async watch(
    index: number,
    backoff: Backoff,
    signal: AbortSignal,
  ): Promise<number | undefined> {
    const { client, refreshInterval: waitMilliseconds } = this.options;
    try {
      const next = await client.watch(this.spec.list, {
        index,
        waitMilliseconds,
        signal,
      });
      backoff.reset();
      return next;
    } catch (error) {
      // Proxies cut idle connections. The next list tells whether anything is wrong.
      await backoff.wait(error, signal);
      return undefined;
    } finally {
      this.watching = undefined;
    }
  }
}
