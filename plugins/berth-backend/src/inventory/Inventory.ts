import {
  ClusterStatus,
  CompleteScope,
} from '@berth/backstage-plugin-berth-common';
import { ComponentIndex } from '../catalog/ComponentIndex';
import { groupBy } from './groupBy';
import {
  AnyResource,
  Consumer,
  InventoryRecord,
  InventorySource,
  MayRead,
  Places,
} from './InventorySource';

export interface LinkedRecord extends InventoryRecord {
  /** The components whose annotations point at a consumer. */
  dependencyOf: string[];
}

/** One cluster at one moment. A change makes a new view. */
export interface ClusterView {
  cluster: string;
  records: Map<string, LinkedRecord>;
  byDependent: Map<string, LinkedRecord[]>;
  /** By owner, and by system. */
  byHolder: Map<string, LinkedRecord[]>;
  complete: CompleteScope[];
}

/** A view of a thousand records takes about a quarter of this to build. */
const REST_MILLISECONDS_PER_THOUSAND = 50;

/** Everything that Berth knows of its clusters, in memory. Reading it never asks a cluster. */
export class Inventory {
  private readonly cache = new Map<
    InventorySource,
    ClusterView & { restsUntil: number }
  >();
  private readonly listeners = new Set<() => void>();
  private components?: ComponentIndex;

  constructor(private readonly sources: InventorySource[]) {}

  async run(signal: AbortSignal): Promise<void> {
    await Promise.all(
      this.sources.map(source =>
        source.run({ signal, onChange: this.pacedInvalidation(source) }),
      ),
    );
  }

  /** A large cluster that never stops changing would keep the backend busy with building its views. */
  private pacedInvalidation(source: InventorySource): () => void {
    let due: NodeJS.Timeout | undefined;
    const invalidate = () => {
      due = undefined;
      this.invalidate([source]);
    };
    return () => {
      const rest =
        (this.cache.get(source)?.restsUntil ?? 0) - performance.now();
      if (rest > 0) {
        due ??= setTimeout(invalidate, rest).unref();
      } else {
        this.invalidate([source]);
      }
    };
  }

  /** Whether the components have been read, so that relations are whole. */
  get linked(): boolean {
    return this.components !== undefined;
  }

  setComponents(components: ComponentIndex): void {
    this.components = components;
    this.invalidate();
  }

  /** Has a cluster read again what no watch reports, after a write that changed it. */
  refresh(cluster: string): void {
    this.sources.find(({ name }) => name === cluster)?.refresh?.();
  }

  /** Returns the function that ends the subscription. */
  subscribe(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  statuses(): ClusterStatus[] {
    return this.sources.map(source => source.status());
  }

  places(cluster: string): Places {
    return (
      this.sources.find(({ name }) => name === cluster)?.places() ?? {
        namespaces: [],
        storageClasses: [],
      }
    );
  }

  views(cluster?: string): ClusterView[] {
    return this.sources
      .filter(source => cluster === undefined || source.name === cluster)
      .map(source => this.viewOf(source));
  }

  find(entityRef: string): InventoryRecord | undefined {
    return this.views().flatMap(view => view.records.get(entityRef) ?? [])[0];
  }

  /** With `entityRef`: that entity's resource, and those that it uses, owns or, as a system, holds. */
  resources(
    filter: { cluster?: string; entityRef?: string },
    mayRead: MayRead = () => true,
  ): AnyResource[] {
    const { cluster, entityRef } = filter;
    return this.views(cluster).flatMap(view =>
      Array.from(
        entityRef === undefined
          ? view.records.values()
          : this.relatedTo(entityRef, view, mayRead),
        record => record.resource,
      ),
    );
  }

  private relatedTo(
    entityRef: string,
    { records, byDependent, byHolder }: ClusterView,
    mayRead: MayRead,
  ): Set<LinkedRecord> {
    const dependents = [
      entityRef,
      ...(this.components?.partsOf(entityRef) ?? []),
    ];
    const declared = dependents.flatMap(
      ref => this.components?.declaredDependencies(ref) ?? [],
    );
    return new Set([
      ...[entityRef, ...declared].flatMap(ref => records.get(ref) ?? []),
      ...dependents.flatMap(ref =>
        (byDependent.get(ref) ?? []).filter(record =>
          this.showsUse(record, ref, mayRead),
        ),
      ),
      ...(byHolder.get(entityRef) ?? []),
    ]);
  }

  // Or asking for a component's volumes would tell of a job that the volume hides from this viewer.
  private showsUse(
    record: LinkedRecord,
    component: string,
    mayRead: MayRead,
  ): boolean {
    const seen = record.seenBy?.(mayRead);
    return (
      seen?.type !== 'nomad-host-volume' ||
      Boolean(this.components?.componentsOf(seen.users).includes(component))
    );
  }

  // Views are built when asked for, so that a burst of changes costs one build.
  private viewOf(source: InventorySource): ClusterView {
    let view = this.cache.get(source);
    if (!view) {
      const { records, complete } = source.snapshot();
      const linked = records.map(record => this.link(record));
      view = {
        cluster: source.name,
        records: new Map(
          linked.map(record => [record.resource.entityRef, record]),
        ),
        byDependent: groupBy(linked, ({ dependencyOf, resource }) =>
          'components' in resource ? resource.components : dependencyOf,
        ),
        byHolder: groupBy(linked, ({ resource: { owner, system } }) =>
          system ? [owner, system] : owner,
        ),
        complete,
        restsUntil:
          performance.now() +
          Math.floor(records.length / 1000) * REST_MILLISECONDS_PER_THOUSAND,
      };
      this.cache.set(source, view);
    }
    return view;
  }

  private link(record: InventoryRecord): LinkedRecord {
    const { resource, consumers, tenants = [] } = record;
    const componentsOf = (some: Consumer[]) =>
      this.components?.componentsOf(some) ?? [];
    return {
      dependencyOf: componentsOf(consumers),
      ...record,
      resource:
        'components' in resource
          ? { ...resource, components: componentsOf(tenants) }
          : resource,
    };
  }

  /** Drops the views of these sources, or of all, when something that went into them has changed. */
  invalidate(sources = this.sources): void {
    sources.forEach(source => this.cache.delete(source));
    this.listeners.forEach(listener => listener());
  }
}
