import {
  NomadNodeSummary,
  Resource,
  ResourceIdentity,
  ResourceType,
} from '@berth/backstage-plugin-berth-common';
import {
  entityRefOf,
  Ownership,
  PermissionSubject,
} from '@berth/backstage-plugin-berth-node';
import { areDifferentShares, diskOf } from '../client/diskOf';
import { NomadLinks } from '../client/NomadLinks';
import { Freshness } from './Collection';
import { Allocation } from './collections/allocations';
import { CsiVolume } from './collections/csiVolumes';
import { groupKey, TaskGroup } from './collections/jobs';
import { Node } from './collections/nodes';
import { NomadRegion } from './NomadRegion';

/** A region with the lookups that describing any of its resources needs. */
export class RegionModel {
  readonly place: { cluster: string; region: string };
  readonly links: NomadLinks;
  private readonly allocationsByGroup;
  private readonly volumesByDisk;

  constructor(
    readonly region: NomadRegion,
    private readonly options: {
      config: { name: string; uiUrl?: string };
      ownership: Ownership;
    },
  ) {
    this.place = { cluster: options.config.name, region: region.name };
    this.links = new NomadLinks(options.config.uiUrl, region.name);
    this.allocationsByGroup = region.allocations.entries.index(({ item }) => {
      const key = groupKey(item);
      return [key, key + item.nodeId];
    });
    this.volumesByDisk = region.csiVolumes.entries.index(({ item }) =>
      diskOf(this.place, item),
    );
  }

  /** The fields that every resource has. */
  resource<Type extends ResourceType>(
    type: Type,
    object: {
      id: string;
      name?: string;
      namespace?: string;
      qualifier?: string;
    },
    { stale }: Freshness,
  ): Resource & { type: Type } {
    const { id, name = id, namespace, qualifier } = object;
    const { cluster, region } = this.place;
    const identity = { type, cluster, region, namespace, id, qualifier };
    const { owner, system } = this.ownerOf(namespace);
    // This runs for every volume at the start, and a spread would take most of its time.
    return {
      type,
      cluster,
      region,
      namespace,
      id,
      qualifier,
      owner,
      system,
      entityRef: entityRefOf(identity),
      name,
      // The record's `observedAt` gives the time.
      observedAt: '',
      stale,
      findings: [],
    };
  }

  ownerOf(namespace: string | undefined): { owner: string; system?: string } {
    return this.options.ownership.resolve(
      { cluster: this.place.cluster, namespace },
      namespace && this.region.namespaces.entries.get(namespace)?.item.owner,
    );
  }

  isShared(namespace: string): boolean {
    return this.options.ownership.isShared({ ...this.place, namespace });
  }

  /** What a viewer must be allowed to read, to be told of something in this namespace. */
  subjectIn(namespace: string, type: ResourceType): PermissionSubject {
    const { cluster } = this.place;
    return { type, cluster, namespace, ...this.ownerOf(namespace) };
  }

  identityOf(
    type: 'nomad-csi-plugin' | 'nomad-node-pool',
    id: string,
  ): ResourceIdentity {
    return { type, ...this.place, id };
  }

  /** The unfinished allocations of a group, on one node or on all. */
  allocationsOf(group: TaskGroup, nodeId = ''): Allocation[] {
    return this.allocationsByGroup
      .get(groupKey(group) + nodeId)
      .map(({ item }) => item);
  }

  /** The CSI volumes on a disk, as `diskOf` names it, but for those that mount another share. */
  volumesOn(disk: string, share?: string): CsiVolume[] {
    return this.volumesByDisk
      .get(disk)
      .filter(({ detail }) => !areDifferentShares(share, detail?.share))
      .map(({ item }) => item);
  }

  summarize({
    id,
    name,
    datacenter,
    status,
    draining,
    eligible,
  }: Node): NomadNodeSummary {
    const uiUrl = this.links.node(id);
    return { id, name, datacenter, status, draining, eligible, uiUrl };
  }
}

/** A table keeps the order in which items came, which differs between replicas. */
export function sortedBy<Item>(
  items: Item[],
  keyOf: (item: Item) => string,
): Item[] {
  return items.length < 2
    ? items
    : items
        .map(item => ({ item, key: keyOf(item) }))
        .sort((a, b) => Number(a.key > b.key) - Number(a.key < b.key))
        .map(({ item }) => item);
}
