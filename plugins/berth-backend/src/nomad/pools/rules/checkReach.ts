import { PolicyCheck, ScalingPolicy } from '../../sync/ScalingPolicy';
import { floorOf } from '../estimate/bounds';
import { evaluateCheck } from '../estimate/evaluateCheck';
import { releasesOf } from '../releases';
import { strategies } from '../strategies';
import { PoolFacts } from './PoolRule';

/** The checks whose query fails until the policy is changed, whatever the nodes do. */
export function brokenChecksOf({ policy, queryResults }: PoolFacts) {
  if (!policy) return [];
  const { release } = releasesOf(policy);
  const evaluation = { policy, release, queryResults, nodes: [] };
  return policy.checks.flatMap(check => {
    const { failure } = evaluateCheck(check, undefined, evaluation);
    return failure?.change
      ? { ...failure, change: failure.change, name: check.name }
      : [];
  });
}

/** Whether broken checks leave the autoscaler nothing to act on. */
export function isStoppedByCheck(facts: PoolFacts): boolean {
  const broken = brokenChecksOf(facts);
  return broken.some(
    ({ endsEvaluation }) =>
      endsEvaluation || broken.length === facts.policy?.checks.length,
  );
}

/** A policy's checks, if Berth knows all that they can ask for. */
export function knownChecksOf(
  policy: ScalingPolicy | undefined,
): PolicyCheck[] | undefined {
  return policy &&
    !policy.unknownReason &&
    policy.checks.every(
      ({ unknownReason, strategy }) =>
        !unknownReason && strategies.has(strategy),
    )
    ? policy.checks
    : undefined;
}

/** The fewest nodes that a policy leaves, with the release that is taken to run it. */
export function fewestNodesOf(policy: ScalingPolicy): number | undefined {
  return floorOf({ policy, release: releasesOf(policy).release });
}

/** Whether a check asks for more nodes at some value of its metric and some size of the pool. */
export function canGrow(check: PolicyCheck): boolean {
  const { delta, percentage, value, max_scale_up: most } = check.settings;
  return (
    !hasTargetAboveFull(check) &&
    (delta ?? percentage ?? value ?? most ?? 1) > 0
  );
}

/** Whether a check asks for fewer nodes at some value of its metric, in a pool of at most `max`. */
export function canShrink({ settings }: PolicyCheck, max = Infinity): boolean {
  const { delta, percentage, value, max_scale_down: most = 1 } = settings;
  const step = delta ?? percentage;
  return step === undefined ? (value ?? 0) < max && most > 0 : step < 0;
}

/** Whether a check would grow the pool only above 100% allocated. */
export function hasTargetAboveFull({ source, settings }: PolicyCheck): boolean {
  const { target = 0, threshold = 0.01 } = settings;
  return source === 'nomad-apm' && target * (1 + threshold) >= 100;
}
