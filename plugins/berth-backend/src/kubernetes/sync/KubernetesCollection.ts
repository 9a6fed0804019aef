import { LoggerService } from '@backstage/backend-plugin-api';
import { MissingRight } from '@berth/backstage-plugin-berth-common';
import { Backoff } from '../../connection/Backoff';
import { ClusterError, hasStatus } from '../../connection/ClusterError';
import { pause } from '../../connection/pause';
import { ReadHealth } from '../../inventory/ReadHealth';
import { KubernetesClient, KubernetesKind, pathOf } from '../KubernetesClient';
import { readJsonLines } from './readJsonLines';

const PAGE_SIZE = 500;
const SHORTEST_WATCH_MILLISECONDS = 500;

export interface ObjectMeta {
  name: string;
  namespace?: string;
  uid: string;
  resourceVersion: string;
  creationTimestamp: string;
  labels?: Record<string, string>;
  annotations?: Record<string, string>;
}

/** How to follow one kind of object. `toItem` is the allow-list; it gives undefined for an object of no interest. */
export interface KubernetesCollectionSpec<Item> extends KubernetesKind {
  fieldSelector?: string;
  toItem(wire: never): Item | undefined;
}

interface Wire {
  metadata: ObjectMeta;
  /** In the Status of an ERROR event. */
  code?: number;
}

export interface KubernetesCollectionOptions {
  client: KubernetesClient;
  refreshInterval: number;
  logger: LoggerService;
}

/** One kind of object in all namespaces, by list and watch. A list is whole or refused, so a good one is proof. */
export class KubernetesCollection<Item> {
  readonly health: ReadHealth;
  private objects = new Map<string, Item>();
  private resourceVersion?: string;

  constructor(
    private readonly spec: KubernetesCollectionSpec<Item>,
    private readonly options: KubernetesCollectionOptions,
  ) {
    this.health = new ReadHealth(spec.plural, options.logger);
  }

  items(): Item[] {
    return [...this.objects.values()];
  }

  missingRights(): MissingRight[] {
    return hasStatus(this.health.failure?.error, 403)
      ? [{ right: `list and watch ${this.spec.plural}` }]
      : [];
  }

  async run({
    signal,
    onChange,
  }: {
    signal: AbortSignal;
    onChange(): void;
  }): Promise<void> {
    const backoff = new Backoff(this.options.refreshInterval);
    while (!signal.aborted) {
      const started = Date.now();
      try {
        if (this.resourceVersion === undefined) {
          await this.list(signal);
          onChange();
        }
        await this.watch(signal, onChange);
        backoff.reset();
        await pause(started + SHORTEST_WATCH_MILLISECONDS - Date.now(), signal);
      } catch (error) {
        this.resourceVersion = undefined;
        if (!signal.aborted && !hasStatus(error, 410)) {
          this.health.fail(error);
          onChange();
        }
        await backoff.wait(error, signal);
      }
    }
  }

  private async list(signal: AbortSignal): Promise<void> {
    const objects = new Map<string, Item>();
    let page:
      | {
          items: Wire[];
          metadata: { resourceVersion: string; continue?: string };
        }
      | undefined;
    do {
      page = await this.options.client.request<NonNullable<typeof page>>({
        path: pathOf(this.spec),
        query: {
          limit: PAGE_SIZE,
          continue: page?.metadata.continue,
          fieldSelector: this.spec.fieldSelector,
        },
        signal,
      });
      page.items.forEach(wire => this.put(objects, wire));
    } while (page.metadata.continue);
    this.objects = objects;
    this.resourceVersion = page.metadata.resourceVersion;
    this.health.succeed();
  }

  private async watch(
    signal: AbortSignal,
    onChange: () => void,
  ): Promise<void> {
    const seconds = Math.ceil(this.options.refreshInterval / 1000);
    const request = {
      path: pathOf(this.spec),
      query: {
        watch: 'true',
        allowWatchBookmarks: 'true',
        resourceVersion: this.resourceVersion,
        fieldSelector: this.spec.fieldSelector,
        timeoutSeconds: seconds,
      },
      holdMilliseconds: seconds * 1000,
      signal,
    };
    await this.options.client.connection.send(request, async response => {
      for await (const { type, object } of readJsonLines<{
        type: string;
        object: Wire;
      }>(response)) {
        if (type === 'ERROR') {
          throw new ClusterError(
            `The watch ended with ${object.code}`,
            new Response(null, { status: object.code ?? 500 }),
          );
        }
        this.resourceVersion = object.metadata.resourceVersion;
        const changed =
          type === 'DELETED'
            ? this.objects.delete(keyOf(object))
            : type !== 'BOOKMARK' && this.put(this.objects, object);
        if (changed) {
          this.health.succeed();
          onChange();
        }
      }
    });
    this.health.succeed();
    onChange();
  }

  /** Returns whether that changed anything that Berth keeps. */
  private put(objects: Map<string, Item>, wire: Wire): boolean {
    const item = this.spec.toItem(wire as never);
    if (item === undefined) {
      return objects.delete(keyOf(wire));
    }
    const changed =
      JSON.stringify(objects.get(keyOf(wire))) !== JSON.stringify(item);
    objects.set(keyOf(wire), item);
    return changed;
  }
}

function keyOf({ metadata }: Wire): string {
  return `${metadata.namespace}/${metadata.name}`;
}
