import {
  NomadNode,
  NomadNodeSummary,
  Resource,
  ResourceType,
} from '@berth/backstage-plugin-berth-common';
import { entityRefOf } from '../../inventory/entityRefOf';
import { groupBy } from '../../inventory/groupBy';
import { Ownership } from '../../ownership/Ownership';
import { RecordedOwners, RecordedVolume } from '../../ownership/RecordedOwners';
import { Node } from '../collections/nodes';
import { RegionState } from '../RegionState';
import { BlockedGroups } from './BlockedGroups';
import { NomadLinks } from './NomadLinks';
import { PluginView } from './PluginView';
import { VolumeUsage } from './VolumeUsage';

/** A region's state with the lookups that describing its resources needs. */
export class RegionModel {
  readonly place: { cluster: string; region: string };
  readonly links: NomadLinks;
  readonly usage: VolumeUsage;
  readonly blocked: BlockedGroups;
  readonly nodesById: Map<string, Node>;
  /** By id; only those whose detail has been read. */
  readonly plugins: Map<string, PluginView>;
  private allocatedNodes?: NomadNode[];
  private readonly namespaceOwners: Map<string, string | undefined>;

  constructor(
    readonly state: RegionState,
    private readonly options: {
      config: { name: string; uiUrl?: string };
      ownership: Ownership;
      recorded: RecordedOwners;
    },
  ) {
    this.place = { cluster: options.config.name, region: state.region };
    this.links = new NomadLinks(options.config.uiUrl, state.region);
    this.usage = new VolumeUsage(state, this.links);
    this.blocked = new BlockedGroups(state);
    this.nodesById = new Map(state.nodes.map(({ item }) => [item.id, item]));
    this.plugins = new Map(
      state.csiPlugins.flatMap(({ item, detail }) =>
        detail ? [[item.id, new PluginView(detail, this)]] : [],
      ),
    );
    this.namespaceOwners = new Map(
      state.namespaces.map(({ item }) => [item.id, item.owner]),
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
    { observedAt, stale }: { observedAt: string; stale: boolean },
  ): Resource & { type: Type } {
    const { id, name = id, namespace, qualifier } = object;
    const { cluster, region } = this.place;
    const identity = { type, cluster, region, namespace, id, qualifier };
    const { owner, system } = this.options.ownership.resolve(
      identity,
      namespace && this.namespaceOwners.get(namespace),
    );
    // This runs for every volume on every change, and a spread would take most of its time.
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
      observedAt,
      stale,
      findings: [],
    };
  }

  /** Berth's own record of a volume, whose owner comes before that of any rule. */
  recordOf(
    volume: { type: 'csi' | 'host'; namespace: string; id: string },
    disk: string,
  ): RecordedVolume | undefined {
    const { cluster, region } = this.place;
    const { type, namespace, id } = volume;
    const address = { cluster, region, type, namespace, id };
    return this.options.recorded.find(address, disk);
  }

  refOf(type: 'nomad-csi-plugin' | 'nomad-node-pool', id: string): string {
    return entityRefOf({
      type,
      ...this.place,
      id,
    });
  }

  summarize({
    id,
    name,
    datacenter,
    status,
    draining,
    eligible,
  }: Node): NomadNodeSummary {
    return {
      id,
      name,
      datacenter,
      status,
      draining,
      eligible,
      uiUrl: this.links.node(id),
    };
  }

  /** Whether every job that could refer to a volume of this namespace, or of none, has been read. */
  knowsJobsOf(namespace: string | undefined): boolean {
    const { namespacesWithKnownJobs: known, seesAllAllocations } = this.state;
    return namespace === undefined
      ? seesAllAllocations && known.size > 0
      : known.has(namespace);
  }

  nodesWithAllocation(): NomadNode[] {
    this.allocatedNodes ??= this.sumAllocations();
    return this.allocatedNodes;
  }

  private sumAllocations(): NomadNode[] {
    const byNode = groupBy(this.state.allocations, ({ item }) => item.nodeId);
    return this.state.nodes.map(({ item: node }) => {
      const reserved = (byNode.get(node.id) ?? []).flatMap(
        ({ item }) => item.reserved ?? [],
      );
      const allocated = {
        cpu: reserved.reduce((sum, { cpu }) => sum + cpu, 0),
        memory: reserved.reduce((sum, { memory }) => sum + memory, 0),
      };
      return {
        ...this.summarize(node),
        nodeClass: node.nodeClass,
        nodePool: node.nodePool,
        capacity: node.capacity,
        allocated: this.state.seesAllAllocations ? allocated : undefined,
      };
    });
  }
}
