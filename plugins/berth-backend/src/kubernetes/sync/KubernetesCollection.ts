import { LoggerService } from '@backstage/backend-plugin-api';
import { MissingRight } from '@berth/backstage-plugin-berth-common';
import { Backoff } from '../../connection/Backoff';
import { hasStatus } from '../../connection/ClusterError';
import { pause } from '../../connection/pause';
import { ReadHealth } from '../../inventory/ReadHealth';
import { KubernetesClient } from '../KubernetesClient';
import { KubernetesCollectionSpec } from './KubernetesCollectionSpec';
import { listObjects } from './listObjects';
import { ObjectMeta } from './ObjectMeta';
import { watchObjects } from './watchObjects';

const SHORTEST_WATCH_MILLISECONDS = 500;
const FAILURES_WORTH_WAITING_FOR = 8;

interface KubernetesCollectionOptions<Item> {
  client: KubernetesClient;
  refreshInterval: number;
  logger: LoggerService;
  /** Whether anything that Berth shows depends on this item just now. A change to another is kept, but not reported. */
  matters?(item: Item): boolean;
}

interface RunOptions {
  signal: AbortSignal;
  onChange(): void;
}

/** One kind of object in all namespaces, by list and watch. A list is whole or refused, so a good one is proof. */
export class KubernetesCollection<Item> {
  readonly health: ReadHealth;
  /** Whether the cluster has turned out to lack this optional API. */
  absent = false;
  private objects = new Map<string, Item>();
  private failures = 0;
  private refused = false;

  constructor(
    private readonly spec: KubernetesCollectionSpec<Item>,
    private readonly options: KubernetesCollectionOptions<Item>,
  ) {
    this.health = new ReadHealth(spec.plural, options.logger);
  }

  /** As last read, which `health` may say is long ago, or never. */
  items(): Item[] {
    return [...this.objects.values()];
  }

  /** As last read, but undefined when they never were, or the right to read them is gone. */
  known(): Item[] | undefined {
    return this.health.lastGoodRead && this.missingRights().length === 0
      ? this.items()
      : undefined;
  }

  /** For a kind that has no namespace. */
  get(name: string): Item | undefined {
    return this.objects.get(keyOf({ metadata: { name } }));
  }

  /** Whether the first read is over: it worked, was refused, or keeps failing on a cluster that answers others. */
  get settled(): boolean {
    return (
      this.health.lastGoodRead !== undefined ||
      this.refused ||
      this.failures >= FAILURES_WORTH_WAITING_FOR
    );
  }

  /** Forgets failures so far, for a caller that knows that the whole cluster was away. */
  waitAgain(): void {
    this.failures = 0;
  }

  missingRights(): MissingRight[] {
    return hasStatus(this.health.failure?.error, 403)
      ? [{ right: `list and watch ${this.spec.plural}` }]
      : [];
  }

  async run(options: RunOptions): Promise<void> {
    const { signal, onChange } = options;
    const backoff = new Backoff(this.options.refreshInterval);
    while (!signal.aborted) {
      let version: string | undefined;
      try {
        version = await this.list(options);
        if (version === undefined) {
          await pause(this.options.refreshInterval, signal);
        }
        while (version !== undefined && !signal.aborted) {
          const soonest = Date.now() + SHORTEST_WATCH_MILLISECONDS;
          version = await this.watch(version, options);
          backoff.reset();
          await pause(soonest - Date.now(), signal);
        }
      } catch (error) {
        // A watch that fell behind is routine. A list that expires between pages is not.
        const fellBehind = version !== undefined && hasStatus(error, 410);
        if (!signal.aborted && !fellBehind) {
          this.failures += 1;
          this.refused ||= hasStatus(error, 403, 404);
          this.health.fail(error);
          onChange();
        }
        await backoff.wait(error, signal);
      }
    }
  }

  private async list({ signal, onChange }: RunOptions) {
    const objects = new Map<string, Item>();
    const version = await listObjects(this.options.client, this.spec, {
      signal,
      onObject: wire => this.put(objects, wire),
    });
    this.objects = objects;
    this.absent = version === undefined;
    this.health.succeed();
    onChange();
    return version;
  }

  private async watch(since: string, { signal, onChange }: RunOptions) {
    const confirm = () => {
      this.health.succeed();
      onChange();
    };
    const version = await watchObjects(this.options.client, this.spec, {
      since,
      milliseconds: this.options.refreshInterval,
      signal,
      onEvent: (type, wire) => {
        const previous = this.objects.get(keyOf(wire));
        const changed =
          type === 'DELETED'
            ? this.objects.delete(keyOf(wire))
            : this.put(this.objects, wire);
        const matters = [previous, this.objects.get(keyOf(wire))].some(
          item => item !== undefined && (this.options.matters?.(item) ?? true),
        );
        if (changed && matters) {
          confirm();
        }
      },
    });
    confirm();
    return version;
  }

  /** Returns whether that changed anything that Berth keeps. */
  private put(objects: Map<string, Item>, wire: { metadata: ObjectMeta }) {
    const key = keyOf(wire);
    const previous = this.objects.get(key);
    const item = this.spec.toItem(wire as never, previous);
    if (item === undefined) {
      return objects.delete(key);
    }
    objects.set(key, item);
    return JSON.stringify(previous) !== JSON.stringify(item);
  }
}

function keyOf({
  metadata,
}: {
  metadata: Pick<ObjectMeta, 'namespace' | 'name'>;
}): string {
  return `${metadata.namespace}/${metadata.name}`;
}
