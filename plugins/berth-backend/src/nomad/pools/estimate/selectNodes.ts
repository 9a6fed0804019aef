import { NomadNode } from '@berth/backstage-plugin-berth-common';
import { NodeSelector } from '../../sync/ScalingPolicy';

/** The autoscaler's name for the class of nodes that have none. */
const DEFAULT_CLASS = 'autoscaler-default-pool';

/** The nodes that match every key that the selector sets. */
export function selectNodes(
  selector: NodeSelector,
  nodes: NomadNode[],
): NomadNode[] {
  const matches = (wanted: string | undefined, actual: string) =>
    wanted === undefined || wanted === actual;
  return nodes.filter(
    node =>
      matches(selector.nodeClass, node.nodeClass || DEFAULT_CLASS) &&
      matches(selector.datacenter, node.datacenter) &&
      matches(selector.nodePool, node.nodePool),
  );
}
