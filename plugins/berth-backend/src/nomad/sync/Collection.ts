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
  private watching?: Promise<void>;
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

    while (!signal.aborted) {
      const woken = new Promise<void>(resolve => {
        this.wake = resolve;
      });
      const started = Date.now();
      try {
        this.reading = await this.reader.read({
          previous: this.reading,
          targets: targets(),
          signal,
        });
        this.health.succeed(this.reading.observedAt);
      } catch (error) {
        if (!signal.aborted) {
          this.health.fail(error);
          onChange();
          await backoff.wait(error, signal);
        }
        continue;
      }
      onChange();

      // On a cluster that never stops changing, a slow list is followed by a rest.
      const rest = Math.min(Date.now() - started, LONGEST_REST_MILLISECONDS);
      const notBefore =
        Date.now() + Math.max(rest, SHORTEST_CYCLE_MILLISECONDS);
      // A refresh leaves the watch open and uses it again. Nomad would count one that
      // was hung up against this address's 100 connections until its wait is over.
      this.watching ??= this.watch(this.reading.index, backoff, signal);
      await Promise.race([this.watching, woken]);
      await pause(notBefore - Date.now(), signal);
    }
  }

  private async watch(
    index: number,
    backoff: Backoff,
    signal: AbortSignal,
  ): Promise<void> {
    const { client, refreshInterval: waitMilliseconds } = this.options;
    try {
      await client.watch(this.spec.list, { index, waitMilliseconds, signal });
      backoff.reset();
    } catch (error) {
      // Proxies cut idle connections. The next list tells whether anything is wrong.
      await backoff.wait(error, signal);
    }
    this.watching = undefined;
  }
}
