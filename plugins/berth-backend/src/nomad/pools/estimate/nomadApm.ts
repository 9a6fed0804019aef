import { Compute, NomadNode } from '@berth/backstage-plugin-berth-common';
import {
  NodeSelector,
  PolicyCheck,
  ScalingPolicy,
} from '../../sync/ScalingPolicy';
import { Release } from '../releases';
import { unsettledState } from './nodeRoom';
import { selectNodes } from './selectNodes';

/** The autoscaler's own query would fail. */
export interface QueryFailure {
  /** Follows "because". */
  fails: string;
  /** Set when the policy is at fault. It begins the fix, such as "Remove query_window". */
  change?: string;
}

export type Measurement = {
  resource?: keyof Compute;
  /** Says which nodes were measured, if they are not the pool's own. */
  scope?: string;
} & (
  | { values: number[] }
  /** Berth cannot tell what the autoscaler would measure. */
  | { unknown: string }
  | QueryFailure
);

const SHORT_QUERY = /^percentage-allocated_(cpu|memory)$/;
// The autoscaler does not read the last part, so `/dc1/datacenter` also names a class.
const LONG_QUERY = /^node_percentage-allocated_(cpu|memory)\/([^/]*)\//;

/** Which nodes a `nomad-apm` check measures, as far as its text tells. */
export function resolveApmQuery(
  { name, query }: PolicyCheck,
  { members }: ScalingPolicy,
  release: Release,
): { resource?: keyof Compute } & (
  { selector: NodeSelector } | { unknown: string } | QueryFailure
) {
  const text = query?.text ?? '';
  if (text.startsWith('taskgroup_') && text.includes('/')) {
    return {
      unknown: `The check "${name}" asks nomad-apm about a task group, which Berth does not measure.`,
    };
  }
  const [, metric, nodeClass] =
    SHORT_QUERY.exec(text) ??
    (release.measuresByClass ? LONG_QUERY.exec(text) : undefined) ??
    [];
  if (!metric) {
    return {
      fails: `nomad-apm does not understand the query of the check "${name}"`,
      change: `Set the query of the check ${name} to "percentage-allocated_cpu" or "percentage-allocated_memory"`,
    };
  }
  const resource = metric === 'cpu' ? 'cpu' : 'memory';
  if (query?.windowSeconds === 0) {
    return {
      resource,
      fails: 'nomad-apm does not take query_window = "instant"',
      change: `Remove query_window from the check ${name}`,
    };
  }
  if (nodeClass !== undefined) return { resource, selector: { nodeClass } };
  if (!members) {
    return {
      resource,
      unknown: `The check "${name}" measures nodes that Berth cannot identify.`,
    };
  }
  if (!release.measuresByClass) return { resource, selector: members };
  return members.nodeClass
    ? { resource, selector: { nodeClass: members.nodeClass } }
    : {
        resource,
        fails:
          'nomad-apm finds nodes by node_class alone, and the target has no node_class',
        change:
          "Give the pool's clients a node_class that no other node has, and add that node_class to the target",
      };
}

/** What `nomad-apm` answers: the share of some nodes' CPU or memory that is allocated. */
export function measureAllocation(
  check: PolicyCheck,
  context: { policy: ScalingPolicy; release: Release; nodes: NomadNode[] },
): Measurement {
  const { policy, release } = context;
  const query = resolveApmQuery(check, policy, release);
  if (!('selector' in query)) return query;
  const { resource = 'cpu', selector } = query;
  const nodes = selectNodes(selector, context.nodes);

  const unsettled = nodes.find(unsettledState);
  if (unsettled) {
    const state = unsettledState(unsettled)!;
    const cause = `${unsettled.name} is ${state}`;
    // Whoever tells the target to go on may have told the agent too.
    return release.hasApmFilter && !policy.waitsFor?.[state]
      ? {
          resource,
          unknown: `Scaling is paused while ${cause}, unless the agent's own apm block also tells nomad-apm to ignore that. Berth does not read that block.`,
        }
      : { resource, fails: `nomad-apm measures nothing while ${cause}` };
  }

  const measured = nodes.filter(
    ({ status, eligible }) =>
      status === 'ready' && (eligible || release.measuresIneligible),
  );
  let capacity = 0;
  let allocated = 0;
  for (const node of measured) {
    if (!node.allocated) {
      return {
        resource,
        unknown:
          "Berth's token cannot read the jobs of every namespace, so it cannot tell how full this pool is.",
      };
    }
    capacity += node.capacity[resource];
    allocated += node.allocated[resource];
  }
  if (capacity <= 0) {
    return {
      resource,
      fails: 'nomad-apm has no ready, eligible node to measure',
    };
  }
  const hasOutsiders =
    policy.members &&
    selectNodes(policy.members, measured).length < measured.length;
  return {
    resource,
    values: [(allocated * 100) / capacity],
    scope: hasOutsiders
      ? `on all nodes of the class ${selector.nodeClass}`
      : undefined,
  };
}
