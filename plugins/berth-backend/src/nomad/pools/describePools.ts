import { AutoscalerPool, Estimate } from '@berth/backstage-plugin-berth-common';
import { assessPool, whatIf } from '../../autoscaling';
import { poolRules } from '../../findings/pools';
import { PoolSubject } from '../../findings/pools/PoolSubject';
import { judge } from '../../findings/Rule';
import { InventoryRecord } from '../../inventory/InventorySource';
import { FoundPool } from './findPools';
import { PoolMetrics } from './PoolMetrics';

type Described = Omit<InventoryRecord, 'resource'> & {
  resource: AutoscalerPool;
  unbounded?: Estimate;
};

/** Assesses each pool of a cluster, and then judges it beside the others. */
export function describePools(
  found: FoundPool[],
  metrics: PoolMetrics,
): InventoryRecord[] {
  metrics.follow(
    found.flatMap(({ policy, trusted }) => (trusted && policy) || []),
  );
  const described = found.map(pool => describePool(pool, metrics));
  const running = described
    .filter((_, index) => found[index].autoscalerRuns !== false)
    .map(({ resource }) => resource);

  return described.map(({ unbounded, ...record }, index) => {
    const { policy, unreadable, autoscalerRuns, region } = found[index];
    const subject: PoolSubject = {
      pool: record.resource,
      region:
        typeof region === 'string'
          ? record.resource.region
          : region.state.region,
      policy,
      unreadable,
      autoscalerRuns,
      unbounded,
      otherPools: running.includes(record.resource)
        ? running.filter(other => other !== record.resource)
        : [],
    };
    return {
      ...record,
      resource: { ...record.resource, findings: judge(poolRules, subject) },
    };
  });
}

function describePool(
  { base, policy, unreadable, region, trusted }: FoundPool,
  metrics: PoolMetrics,
): Described {
  const unknown = (
    reason: string,
    known: Partial<AutoscalerPool> = {},
  ): Described => {
    const estimate = { direction: 'unknown' as const, reason };
    const checks = (known.checks ?? []).map(check => ({ ...check, estimate }));
    return {
      resource: {
        ...base,
        ...known,
        nodes: undefined,
        checks,
        estimate,
        components: [],
      },
      dependsOn: [],
      consumers: [],
    };
  };
  if (!policy) {
    return unknown(
      `Berth cannot read this policy in ${unreadable?.file}, so it cannot tell what the pool would do.`,
    );
  }
  if (typeof region === 'string') {
    return unknown(region, assessPool(policy, { nodes: [] }));
  }

  const state = {
    nodes: region.nodesWithAllocation(),
    queryResults: trusted ? metrics.resultsOf(policy) : undefined,
  };
  const assessed = assessPool(policy, state);
  const members = assessed.nodes ?? [];
  const memberIds = new Set(members.map(({ id }) => id));
  const nodePools = policy.target?.nodePool
    ? [policy.target.nodePool]
    : [...new Set(members.map(node => node.nodePool))].sort();
  return {
    resource: {
      ...base,
      ...assessed,
      components: [],
      stale: base.stale || !region.state.placementIsCurrent,
    },
    unbounded: assessPool({ ...policy, max: Number.MAX_SAFE_INTEGER }, state)
      .estimate,
    dependsOn: nodePools.map(pool => region.refOf('nomad-node-pool', pool)),
    consumers: [],
    tenants: region.state.allocations
      .map(({ item }) => item)
      .filter(({ nodeId }) => memberIds.has(nodeId)),
    whatIf: load => whatIf(policy, state, load),
  };
}
