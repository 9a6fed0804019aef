import { NomadNode, NomadNodePool } from '@berth/backstage-plugin-berth-common';
import {
  ClusterContext,
  derived,
  Tracked,
} from '@berth/backstage-plugin-berth-node';
import { ComponentLinks } from '../components/ComponentLinks';
import { RegionModel, sortedBy } from '../sync/RegionModel';
import { NodeSelector, ScalingPolicy } from '../sync/ScalingPolicy';
import { selectNodes } from './estimate/selectNodes';
import { followDemands } from './queue/followDemands';
import { QueuedWork, queueFor } from './queue/queueFor';
import { withQueue } from './queue/withQueue';

export interface NodePoolFacts {
  /** Whether an active policy scales some of its nodes. */
  isAutoscaled: boolean;
  /** Whether any allocation is on its nodes. */
  isBusy: boolean;
}

/** What pools need to know of one region. Allocations are summed by node, so that a change costs one node's. */
export class RegionPools {
  /** The members of the region's active policies. The cluster sets them. */
  readonly scaled = new Tracked<NodeSelector[]>([]);
  private readonly demandsIn;
  private readonly autoscalerJobs;
  private readonly allocationsByNode;

  private readonly selected = derived((selector): NomadNode[] => {
    const nodes = this.model.region.nodes.entries.values().map(({ item }) => ({
      ...this.model.summarize(item),
      nodeClass: item.nodeClass,
      nodePool: item.nodePool,
      capacity: item.capacity,
    }));
    return sortedBy(selectNodes(JSON.parse(selector), nodes), ({ id }) => id);
  });

  private readonly allocatedOn = derived(nodeId => {
    const reserved = this.allocationsOn(nodeId).flatMap(
      each => each.reserved ?? [],
    );
    return {
      cpu: reserved.reduce((sum, { cpu }) => sum + cpu, 0),
      memory: reserved.reduce((sum, { memory }) => sum + memory, 0),
    };
  });

  private readonly hasAllocations = derived(nodeId =>
    this.allocationsByNode.has(nodeId),
  );

  // Kept apart, so that an allocation which leaves the queue as it is does not describe a node pool again.
  private readonly queued = derived((key): QueuedWork[] => {
    const selector: NodeSelector = JSON.parse(key);
    const demands = this.demandsIn(selector.nodePool);
    return demands.length === 0
      ? []
      : queueFor(
          { selector, nodes: this.withAllocated(this.membersOf(selector)) },
          demands,
        );
  });

  /** The components that run on a node, by its id. */
  readonly tenantsOf = derived(nodeId =>
    this.components.of(this.allocationsOn(nodeId)),
  );

  constructor(
    readonly model: RegionModel,
    private readonly components: ComponentLinks,
  ) {
    const { jobs, allocations } = model.region;
    this.demandsIn = followDemands(model);
    this.autoscalerJobs = jobs.entries.index(({ detail }) =>
      detail?.autoscaler ? 'all' : [],
    );
    this.allocationsByNode = allocations.entries.index(
      ({ item }) => item.nodeId,
    );
  }

  /** The jobs that carry scaling policies. */
  autoscalers() {
    return this.autoscalerJobs.get('all');
  }

  /** The nodes that a selector matches, without what is allocated on them. */
  membersOf(selector: NodeSelector | undefined): NomadNode[] {
    return selector ? this.selected(JSON.stringify(selector)) : [];
  }

  /** The work that waits for room on the nodes that a selector matches. */
  queueOf(selector: NodeSelector | undefined): QueuedWork[] {
    return selector ? this.queued(JSON.stringify(selector)) : [];
  }

  /** The nodes that a policy scales or measures, with what is allocated on them. */
  nodesFor({ members, checks }: ScalingPolicy): NomadNode[] {
    // nomad-apm measures the whole class of the target, or the one that a long query names: `metric/<class>/class`.
    const measured = checks.flatMap(({ source, query }) => {
      const nodeClass =
        source === 'nomad-apm' &&
        (query?.text.split('/')[1] ?? members?.nodeClass);
      return nodeClass ? this.membersOf({ nodeClass }) : [];
    });
    const nodes = new Map(
      [...this.membersOf(members), ...measured].map(node => [node.id, node]),
    );
    return this.withAllocated([...nodes.values()]);
  }

  describeNodePools({ describeEach }: ClusterContext): void {
    const { model } = this;
    const { nodePools, nodes } = model.region;
    const nodesByPool = nodes.entries.index(({ item }) => item.nodePool);
    describeEach(nodePools.entries, entry => {
      const { id, description } = entry.item;
      // The built-in pool `all` is a way to name every node, and no node can join it.
      if (id === 'all') {
        return [];
      }
      const freshness = nodePools.freshnessOf(entry);
      const resource: NomadNodePool = {
        ...model.resource('nomad-node-pool', entry.item, freshness),
        description,
        nodes: sortedBy(nodesByPool.get(id), ({ item }) => item.id).map(
          ({ item }) => model.summarize(item),
        ),
      };
      const facts: NodePoolFacts = {
        isAutoscaled: this.scaled
          .get()
          .some(selector => this.covers(selector, id)),
        isBusy: resource.nodes.some(node => this.hasAllocations(node.id)),
      };
      return [
        withQueue(
          { resource, facts, observedAt: freshness.observedAt },
          this.queueOf({ nodePool: id }),
          model,
        ),
      ];
    });
  }

  /** An empty pool that names no node pool may start its nodes in any. */
  private covers(selector: NodeSelector, nodePool: string): boolean {
    const members = this.membersOf(selector);
    return members.length > 0
      ? members.some(node => node.nodePool === nodePool)
      : nodePool === (selector.nodePool ?? nodePool);
  }

  private withAllocated(nodes: NomadNode[]): NomadNode[] {
    const isKnown = this.model.region.seesAllAllocations();
    return nodes.map(node => ({
      ...node,
      allocated: isKnown ? this.allocatedOn(node.id) : undefined,
    }));
  }

  private allocationsOn(nodeId: string) {
    return this.allocationsByNode.get(nodeId).map(({ item }) => item);
  }
}
