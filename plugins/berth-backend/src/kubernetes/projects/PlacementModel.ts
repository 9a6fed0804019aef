import { KubernetesNode } from '@berth/backstage-plugin-berth-common';
import { KubernetesNodePoolConfig } from '../../config/readNodePools';
import { groupBy } from '../../inventory/groupBy';
import { Namespace } from '../collections/namespaces';
import { Node } from '../collections/nodes';
import { Placement } from '../collections/placementOf';
import { ClusterModel } from '../resources/ClusterModel';
import { formatSelector } from '../write/formatSelector';
import { assessGuard } from './assessGuard';
import { hasLabels } from './hasLabels';
import { NodeSet } from './NodeSetFacts';

/** Which projects, nodes and pods belong together, for one snapshot. */
export class PlacementModel {
  readonly podsByNamespace?: Map<string, Placement[]>;
  private readonly podsByNode?: Map<string, Placement[]>;
  private readonly nodes;
  private readonly namespaces;
  private readonly projectsByPool;
  private readonly guard;
  // The projects of a pool mostly have one selector.
  private readonly sets = new Map<
    string,
    NodeSet & { described?: KubernetesNode[] }
  >();

  constructor(readonly cluster: ClusterModel) {
    const { reads } = cluster;
    const placements = reads.podParts
      .known()
      ?.flatMap(pod => pod.placement ?? []);
    this.podsByNode = placements && groupBy(placements, pod => pod.node);
    this.podsByNamespace =
      placements && groupBy(placements, pod => pod.namespace);
    this.nodes = reads.nodes.known();
    this.namespaces = new Map(
      reads.namespaces.items().map(each => [each.name, each]),
    );
    this.projectsByPool = groupBy(
      this.namespaces.values(),
      namespace => this.poolOf(namespace)?.name ?? [],
    );
    this.guard = assessGuard({
      supported: !reads.guardPolicies.absent,
      policies: reads.guardPolicies.known(),
      bindings: reads.guardBindings.known(),
    });
  }

  /** The pool whose nodes hold all those of a restricted project. Its label decides between several. */
  poolOf({
    restriction,
    pool,
  }: Namespace): KubernetesNodePoolConfig | undefined {
    const pools = this.cluster.options.config.nodePools.filter(({ selector }) =>
      hasLabels(restriction?.labels, selector),
    );
    return pools.find(({ name }) => name === pool) ?? pools[0];
  }

  projectsOn(pool: string): Namespace[] {
    return this.projectsByPool.get(pool) ?? [];
  }

  /** The nodes that have `labels`. A malformed selector has none, and matches no node. */
  nodeSet(labels: Record<string, string> | undefined, pool?: string) {
    const selector = formatSelector(labels ?? {});
    const key = `${pool} ${selector}`;
    let set = this.sets.get(key);
    if (!set) {
      const nodes = this.nodes
        ?.filter(node => labels && hasLabels(node.labels, labels))
        .sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }));
      set = {
        selector,
        pool,
        nodes,
        guard: this.guard,
        intruders: nodes && pool ? this.intrudersOn(nodes, pool) : undefined,
        described: nodes?.map(node => this.describeNode(node, pool)),
      };
      this.sets.set(key, set);
    }
    return set;
  }

  private intrudersOn(nodes: Node[], pool: string): Placement[] | undefined {
    const { podsByNode } = this;
    if (!podsByNode || !this.cluster.reads.namespaces.known()) {
      return undefined;
    }
    return nodes
      .flatMap(({ name }) => podsByNode.get(name) ?? [])
      .filter(pod => {
        // A pod may be seen a moment before its namespace is.
        const namespace = this.namespaces.get(pod.namespace);
        return (
          namespace &&
          !namespace.exempt &&
          namespace.pool !== pool &&
          this.poolOf(namespace)?.name !== pool
        );
      });
  }

  private describeNode(node: Node, pool?: string): KubernetesNode {
    const { name, ready, cordoned, allocatable, taintedFor } = node;
    const pods = this.podsByNode?.get(name) ?? [];
    const left = (resource: keyof typeof allocatable) =>
      Math.max(
        0,
        pods.reduce((rest, pod) => rest - pod[resource], allocatable[resource]),
      );
    return {
      name,
      ready,
      cordoned,
      tainted: pool !== undefined && taintedFor === pool,
      allocatable,
      free: this.podsByNode && {
        cpuMillis: left('cpuMillis'),
        memoryBytes: left('memoryBytes'),
      },
      uiUrl: this.cluster.links.node(name),
    };
  }
}
