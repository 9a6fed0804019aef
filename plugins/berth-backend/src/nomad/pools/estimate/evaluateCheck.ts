import { NomadNode, PoolCheck } from '@berth/backstage-plugin-berth-common';
import { PolicyCheck } from '../../sync/ScalingPolicy';
import { Action, directionOf, strategies } from '../strategies';
import { Evaluation, measureCheck } from './measureCheck';
import { QueryFailure } from './nomadApm';

export interface EvaluatedCheck {
  summary: PoolCheck;
  /** Absent when the check is unknown or its query fails. */
  action?: Action & { cause: string };
  failure?: QueryFailure & {
    /** Whether the other checks then count for nothing. */
    endsEvaluation: boolean;
  };
}

/** Runs one check, before the policy's bounds apply. */
export function evaluateCheck(
  check: PolicyCheck,
  pool: { nodes: NomadNode[]; count: number } | undefined,
  evaluation: Evaluation,
): EvaluatedCheck {
  const { release } = evaluation;
  const { name, group, source, settings } = check;
  const strategy = strategies.get(check.strategy);
  const measured = measureCheck(check, evaluation);
  const { resource, scope } = measured;
  const value = 'values' in measured ? measured.values.at(-1) : undefined;
  const facts = {
    name,
    group,
    source,
    strategy: check.strategy,
    resource,
    value,
    target: settings.target,
  };
  const unknown = (reason: string): EvaluatedCheck => ({
    summary: { ...facts, estimate: { direction: 'unknown', reason } },
  });

  if (check.unknownReason) return unknown(check.unknownReason);
  if ('fails' in measured) {
    const { fails, change } = measured;
    const onError = release.skipsFailedChecks ? check.onError : 'fail';
    return {
      ...unknown(`The check "${name}" fails, because ${fails}.`),
      failure: onError && { fails, change, endsEvaluation: onError === 'fail' },
    };
  }
  if (!strategy) {
    return unknown(
      `The check "${name}" uses the strategy "${check.strategy}", which Berth does not know.`,
    );
  }
  if ('unknown' in measured) return unknown(measured.unknown);
  if (!pool)
    return unknown(
      `The check "${name}" needs the size of a pool whose nodes Berth cannot identify.`,
    );

  const action = strategy.run({
    count: pool.count,
    values: measured.values,
    settings,
    stepsBelowZero: release.stepsBelowZero,
    metric: `${describeMetric(value ?? 0, resource)}${scope ? ` ${scope}` : ''}`,
    unit: resource ? '%' : '',
  });
  const count = Math.max(0, action.count);
  const reason = `${action.cause}, this check asks for ${count === pool.count ? 'no change' : describeCount(count)}.`;
  return {
    action,
    summary: {
      ...facts,
      estimate: { direction: directionOf(pool.count, count), count, reason },
    },
  };
}

function describeMetric(
  value: number,
  resource: PoolCheck['resource'],
): string {
  if (resource)
    return `${Number(value.toFixed(1))}% ${resource === 'cpu' ? 'CPU' : 'memory'}`;
  return `a value of ${Number(Math.abs(value) < 1 ? value.toPrecision(3) : value.toFixed(2))}`;
}

export function describeCount(count: number): string {
  return `${count} ${count === 1 ? 'node' : 'nodes'}`;
}

/** Describes a change of size, in words that follow "would". */
export function describeMove(from: number, to: number): string {
  if (to === from) return `stay at ${describeCount(from)}`;
  return `${to > from ? 'grow' : 'shrink'} from ${describeCount(from)} to ${to}`;
}
