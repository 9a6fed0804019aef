import { VolumePlacement } from '@berth/backstage-plugin-berth-common';
import { PluginFacts } from '../../findings/nomad/subjects';
import { satisfiesTopology } from '../../findings/nomad/satisfiesTopology';
import { groupBy } from '../../inventory/groupBy';
import { CsiPluginDetail } from '../collections/csiPlugins';
import { Node } from '../collections/nodes';
import { RegionModel } from './RegionModel';

type Topologies = Array<Record<string, string>>;
type Exclusion = VolumePlacement['excluded'][number]['reason'];

/** A CSI plugin joined with its nodes. Its many volumes share few topologies, so placement is worked out once for each. */
export class PluginView {
  readonly controllers: PluginFacts['controllers'];
  /** What the nodes say of where they are, without repeats. */
  readonly advertised: Topologies;
  private readonly instances: Map<string, CsiPluginDetail['nodes'][number]>;
  private readonly placements = new Map<string, VolumePlacement[]>();

  constructor(
    detail: CsiPluginDetail,
    private readonly model: RegionModel,
  ) {
    this.instances = new Map(
      detail.nodes.map(instance => [instance.nodeId, instance]),
    );
    const segments = detail.nodes.flatMap(node =>
      node.segments ? [node.segments] : [],
    );
    this.advertised = [
      ...new Map(segments.map(each => [JSON.stringify(each), each])).values(),
    ];
    this.controllers = detail.controllers.flatMap(
      ({ nodeId, allocationId }) => {
        const allocation = model.usage.allocationsById.get(allocationId);
        const node = model.nodesById.get(nodeId);
        return allocation && node
          ? {
              namespace: allocation.namespace,
              job: allocation.job,
              datacenter: node.datacenter,
            }
          : [];
      },
    );
  }

  placementOf(topologies: Topologies): VolumePlacement[] | undefined {
    if (!this.model.state.nodesWereRead) {
      return undefined;
    }
    const key = JSON.stringify(topologies);
    const placement = this.placements.get(key) ?? this.place(topologies);
    this.placements.set(key, placement);
    return placement;
  }

  private place(topologies: Topologies): VolumePlacement[] {
    return Array.from(
      groupBy(this.model.nodesById.values(), node => node.datacenter),
      ([datacenter, nodes]) => {
        const reasons = nodes.flatMap(
          node => this.exclusionOf(node, topologies) ?? [],
        );
        return {
          datacenter,
          usableNodes: nodes.length - reasons.length,
          excluded: [...new Set(reasons)].sort().map(reason => ({
            reason,
            nodes: reasons.filter(each => each === reason).length,
          })),
        };
      },
    ).sort(
      (a, b) =>
        b.usableNodes - a.usableNodes ||
        a.datacenter.localeCompare(b.datacenter),
    );
  }

  private exclusionOf(
    node: Node,
    topologies: Topologies,
  ): Exclusion | undefined {
    const instance = this.instances.get(node.id);
    if (!instance) {
      return 'no-plugin';
    }
    if (!instance.healthy) {
      return 'plugin-unhealthy';
    }
    if (!satisfiesTopology(instance.segments ?? {}, topologies)) {
      return 'topology';
    }
    return node.status === 'ready' && node.eligible && !node.draining
      ? undefined
      : 'node-unavailable';
  }
}
