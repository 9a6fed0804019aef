import { Estimate, NomadNode } from '@berth/backstage-plugin-berth-common';
import { Action } from '../strategies';
import { applyBounds, enforceBounds, voteOf } from './bounds';
import { EvaluatedCheck } from './evaluateCheck';
import { Evaluation } from './measureCheck';
import { unsettledState } from './nodeRoom';

/** What the autoscaler would do next if the policy is enabled and is not a dry run. */
export function estimateMove(
  evaluation: Evaluation,
  pool: { nodes: NomadNode[]; count: number } | undefined,
  results: EvaluatedCheck[],
): Estimate {
  const { policy, release } = evaluation;
  const unknown = (reason: string): Estimate => ({
    direction: 'unknown',
    reason,
  });
  if (release.unknownReason) return unknown(release.unknownReason);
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
    const state = unsettledState(node);
    if (!state || waitsFor?.[state] === false) continue;
    const cause = `${node.name} is ${state}`;
    return waitsFor
      ? stay(`Scaling is paused while ${cause}.`)
      : unknown(`A template decides whether scaling is paused while ${cause}.`);
  }
  if (policy.checks.length === 0 && !policy.unknownReason) {
    return stay('This policy has no checks, so the pool would not change.');
  }
  const enforced = enforceBounds(evaluation, pool.count);
  if (enforced) return enforced;

  const stayAfter = ({ failure }: EvaluatedCheck) =>
    stay(
      pool.count === 0
        ? `This pool is empty and would stay so, because ${failure?.fails}.`
        : `This pool would not change, because ${failure?.fails}.`,
    );
  const fatal = results.find(({ failure }) => failure?.endsEvaluation);
  if (fatal) return stayAfter(fatal);
  if (policy.unknownReason) return unknown(policy.unknownReason);
  const unsure = results.find(({ action, failure }) => !action && !failure);
  if (unsure) return unknown(unsure.summary.estimate.reason);

  const winner = pickWinner(
    results.flatMap(({ action, summary: { group } }) =>
      action
        ? { ...voteOf(evaluation, pool.count, action), action, group }
        : [],
    ),
  );
  return winner
    ? applyBounds(evaluation, pool.count, winner.action)
    : stayAfter(results[0]);
}

const RANK = { down: 0, none: 1, up: 2 };

/**
 * The action that the autoscaler follows: it prefers `up` to `none`, `none` to `down`, and then
 * the larger count. In a named group, `none` counts only if every check says `none`.
 */
function pickWinner<T extends Action & { group?: string }>(
  actions: T[],
): T | undefined {
  const movingGroups = new Set(
    actions
      .filter(action => action.direction !== 'none')
      .map(action => action.group),
  );
  return actions
    .filter(
      ({ direction, group }) =>
        direction !== 'none' || !group || !movingGroups.has(group),
    )
    .sort((a, b) => RANK[b.direction] - RANK[a.direction] || b.count - a.count)
    .at(0);
}
