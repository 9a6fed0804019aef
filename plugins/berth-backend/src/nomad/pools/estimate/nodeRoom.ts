import {
  Compute,
  NomadNode,
  NomadNodeSummary,
} from '@berth/backstage-plugin-berth-common';

/** Whether Nomad places new allocations on a node. */
export function isOpen(node: NomadNodeSummary): boolean {
  return node.status === 'ready' && node.eligible && !node.draining;
}

/** The state of a node that makes the autoscaler wait, if it has one. */
export function unsettledState(
  node: NomadNodeSummary,
): 'draining' | 'initializing' | undefined {
  if (node.draining) return 'draining';
  return node.status === 'initializing' ? node.status : undefined;
}

/** Whether a node went down unplanned. One that the autoscaler removed was drained first, and so is ineligible. */
export function isLost(node: NomadNodeSummary): boolean {
  return node.status === 'down' && node.eligible;
}

/** How many more tasks of one size fit on a node. */
export function roomOn(
  { capacity, allocated = capacity }: Pick<NomadNode, 'capacity' | 'allocated'>,
  size: Compute,
): number {
  // A task that reserves whole cores asks for no MHz.
  const room = (resource: keyof Compute) =>
    size[resource] > 0
      ? (capacity[resource] - allocated[resource]) / size[resource]
      : Infinity;
  return Math.max(0, Math.floor(Math.min(room('cpu'), room('memory'))));
}
