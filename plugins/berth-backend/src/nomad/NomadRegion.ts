import {
  CompleteScope,
  MissingRight,
  ReadStatus,
  ResourceType,
} from '@berth/backstage-plugin-berth-common';
import { CataloguedNames } from '../catalog/CatalogReader';
import { combineStatuses } from '../inventory/combineStatuses';
import { Places } from '../inventory/InventorySource';
import { allocations } from './collections/allocations';
import { blockedEvaluations } from './collections/blockedEvaluations';
import { csiPlugins } from './collections/csiPlugins';
import { csiVolumes } from './collections/csiVolumes';
import { hostVolumes } from './collections/hostVolumes';
import { jobs } from './collections/jobs';
import { namespaces } from './collections/namespaces';
import { nodePools } from './collections/nodePools';
import { nodes } from './collections/nodes';
import { LingeringClaims } from './LingeringClaims';
import { RegionState } from './RegionState';
import { StorageLister, StorageListerOptions } from './StorageLister';
import { Collection, CollectionOptions } from './sync/Collection';

/** Follows one region of a Nomad cluster. */
export class NomadRegion {
  private readonly collections;
  private readonly storage: StorageLister;
  private readonly claims: LingeringClaims;
  private catalogued: CataloguedNames = { namespaces: [], nodePools: [] };
  private lastSeen = { namespaces: '', plugins: '', volumesRead: false };

  constructor(
    readonly name: string,
    options: CollectionOptions & StorageListerOptions & { grace: number },
  ) {
    this.storage = new StorageLister(options);
    this.claims = new LingeringClaims(options.grace);
    this.collections = {
      namespaces: new Collection(namespaces, options),
      csiVolumes: new Collection(csiVolumes, options),
      hostVolumes: new Collection(hostVolumes, options),
      csiPlugins: new Collection(csiPlugins, options),
      nodes: new Collection(nodes, options),
      nodePools: new Collection(nodePools, options),
      jobs: new Collection(jobs, options),
      allocations: new Collection(allocations, options),
      blockedEvaluations: new Collection(blockedEvaluations, options),
    };
  }

  async run({
    signal,
    onChange,
  }: {
    signal: AbortSignal;
    onChange(): void;
  }): Promise<void> {
    const { csiPlugins: plugins, csiVolumes: volumes } = this.collections;
    const storage = this.storage.run({
      signal,
      onChange,
      plugins: () => plugins.entries(),
      volumes: () => volumes.entries(),
    });
    await Promise.all(
      this.all().map(collection =>
        collection.run({
          signal,
          targets: () =>
            collection.spec.guard?.by === 'name'
              ? this.catalogued.nodePools
              : this.knownNamespaces(),
          onChange: () => {
            this.refreshDependents();
            onChange();
          },
        }),
      ),
    );
    await storage;
  }

  expect(catalogued: CataloguedNames): void {
    this.catalogued = catalogued;
    this.collections.nodePools.refresh();
    this.refreshDependents();
  }

  namespaces(): Places['namespaces'] {
    return this.collections.namespaces
      .entries()
      .map(({ item }) => ({ name: item.id, owner: item.owner }));
  }

  refreshStorage(): void {
    this.storage.refresh();
  }

  /** Undefined until the first reads are in: earlier, entities would lose their owners and relations. */
  state(): RegionState | undefined {
    const { collections: all } = this;
    if (
      !all.namespaces.health.lastGoodRead ||
      !this.all().every(({ health }) => health.attempted)
    ) {
      return undefined;
    }
    return {
      region: this.name,
      namespaces: all.namespaces.entries(),
      csiVolumes: all.csiVolumes.entries(),
      hostVolumes: all.hostVolumes.entries(),
      csiPlugins: all.csiPlugins.entries(),
      nodes: all.nodes.entries(),
      nodePools: all.nodePools.entries(),
      jobs: all.jobs.entries(),
      allocations: all.allocations.entries(),
      blockedEvaluations: all.blockedEvaluations.entries(),
      storage: this.storage.listings,
      lingeringAllocations: this.claims.pastGrace(),
      namespacesWithKnownJobs:
        // Stale volumes keep the findings that they last had.
        all.csiVolumes.health.current
          ? new Set(all.jobs.proven())
          : all.jobs.lastProven(),
      placementIsCurrent:
        all.nodes.health.current && all.allocations.health.current,
      nodesWereRead: Boolean(all.nodes.health.lastGoodRead),
      // Allocations are filtered by the same right as jobs.
      seesAllAllocations:
        Boolean(
          all.allocations.health.lastGoodRead && all.jobs.health.lastGoodRead,
        ) && all.jobs.missingRights().length === 0,
    };
  }

  completeScopes(cluster: string): CompleteScope[] {
    const { collections: all } = this;
    const scope = (type: ResourceType, namespace?: string) => ({
      cluster,
      region: this.name,
      type,
      namespace,
    });
    const provenPools = all.nodePools.proven();
    const seesAllPools =
      all.nodePools.health.current &&
      this.catalogued.nodePools.every(pool => provenPools.includes(pool));
    return [
      ...all.csiVolumes
        .proven()
        .map(namespace => scope('nomad-csi-volume', namespace)),
      ...all.hostVolumes
        .proven()
        .map(namespace => scope('nomad-host-volume', namespace)),
      ...all.jobs
        .proven()
        .map(namespace => scope('nomad-autoscaler-pool', namespace)),
      ...all.jobs
        .proven()
        .map(namespace => scope('nomad-docker-volume', namespace)),
      ...(all.nodes.health.current ? [scope('nomad-host-volume')] : []),
      ...(all.csiPlugins.health.current ? [scope('nomad-csi-plugin')] : []),
      ...(seesAllPools ? [scope('nomad-node-pool')] : []),
    ];
  }

  missingRights(): MissingRight[] {
    const missing = this.all().flatMap(collection =>
      collection.missingRights(),
    );
    const everywhere = new Set(
      missing
        .filter(({ namespace }) => namespace === '*')
        .map(({ right }) => right),
    );
    const distinct = new Map(
      missing
        .filter(each => each.namespace === '*' || !everywhere.has(each.right))
        .map(each => [`${each.right} ${each.namespace}`, each]),
    );
    return Array.from(distinct.values(), each => ({
      ...each,
      region: this.name,
    }));
  }

  status(): ReadStatus {
    const rights = [...new Set(this.missingRights().map(({ right }) => right))];
    return combineStatuses(
      this.all().map(({ health }) => health.status()),
      rights.length > 0
        ? [
            `Berth's token lacks ${rights.join(', ')}. Give it the read policy from Berth's deploy folder.`,
          ]
        : [],
    );
  }

  private all() {
    return Object.values(this.collections);
  }

  private knownNamespaces(): string[] {
    const listed = this.collections.namespaces
      .entries()
      .map(({ item }) => item.id);
    return [...new Set([...listed, ...this.catalogued.namespaces])].sort();
  }

  private refreshDependents(): void {
    const { collections: all, lastSeen } = this;
    const seen = {
      namespaces: this.knownNamespaces().join(),
      plugins: JSON.stringify(all.csiPlugins.entries().map(({ item }) => item)),
      volumesRead: all.csiVolumes.health.current,
    };
    this.lastSeen = seen;
    if (seen.namespaces !== lastSeen.namespaces) {
      this.all()
        .filter(({ spec }) => spec.guard?.by === 'namespace')
        .forEach(collection => collection.refresh());
    }
    // A plugin's health shows in the list of volumes without moving its index.
    if (seen.plugins !== lastSeen.plugins) {
      all.csiVolumes.refresh();
    }
    if (
      seen.plugins !== lastSeen.plugins ||
      seen.volumesRead !== lastSeen.volumesRead
    ) {
      this.storage.refresh();
    }
    if (
      [all.csiVolumes, all.allocations, all.jobs].every(
        ({ health }) => health.current,
      )
    ) {
      // An allocation that Berth may not see is not known to have ended.
      const visible = all.jobs.lastProven();
      this.claims.observe(
        all.csiVolumes
          .entries()
          .filter(({ item }) => visible.has(item.namespace)),
        all.allocations.entries(),
      );
    }
  }
}
