import { Estimate, NomadNode } from '@berth/backstage-plugin-berth-common';
import { ScalingPolicy } from '../ScalingPolicy';
import { applyBounds } from './applyBounds';
import { CheckResult } from './evaluateCheck';
import { pickWinner } from './pickWinner';

/** What the autoscaler would do next if the policy is enabled and no dry run. */
export function estimateMove(
  policy: ScalingPolicy,
  pool: { nodes: NomadNode[]; count: number } | undefined,
  results: CheckResult[],
): Estimate {
  const unknown = (reason: string): Estimate => ({
    direction: 'unknown',
    reason,
  });
  if (!pool) {
    return unknown(
      policy.unknownReason ??
        "Berth cannot tell which nodes belong to this pool, because its target's node_class, datacenter and node_pool are missing or templated.",
    );
  }
  const stay = (reason: string): Estimate => ({
    direction: 'none',
    count: pool.count,
    reason,
  });

  const { waitsFor } = policy;
  for (const node of pool.nodes) {
    const draining = node.draining && waitsFor?.draining !== false;
    const initializing =
      node.status === 'initializing' && waitsFor?.initializing !== false;
    if (!draining && !initializing) continue;
    const state = `${node.name} is ${draining ? 'draining' : 'initializing'}`;
    return waitsFor
      ? stay(`Scaling is paused while ${state}.`)
      : unknown(`A template decides whether scaling is paused while ${state}.`);
  }

  // One failed query ends the evaluation, whatever the other checks say.
  const failure = results.find(result => result.failure)?.failure;
  if (failure) {
    return stay(
      pool.count === 0
        ? `This pool is empty and would stay so, because ${failure}.`
        : `This pool would not change, because ${failure}.`,
    );
  }
  if (policy.unknownReason) return unknown(policy.unknownReason);
  const unsure = results.find(result => !result.action);
  if (unsure) return unknown(unsure.summary.estimate.reason);

  const winner = pickWinner(
    results.flatMap(({ action, summary }) =>
      action ? [{ ...action, group: summary.group }] : [],
    ),
  );
  return winner
    ? applyBounds(policy, pool.count, winner)
    : stay('This policy has no checks, so the pool would not change.');
}
