import { PolicyCheck } from '../../autoscaling';
import { Rule } from '../Rule';
import { editPolicy } from './editPolicy';
import { PoolSubject } from './PoolSubject';

export const checkNeverFires: Rule<PoolSubject> = subject => {
  const [flaw] = (subject.policy?.checks ?? []).flatMap(check => {
    const found =
      check.strategy === 'threshold' && !check.unknownReason && flawOf(check);
    return found ? { name: check.name, ...found } : [];
  });
  return (
    flaw && {
      code: 'check-never-fires',
      severity: 'warning',
      summary: `The check ${flaw.name} of ${subject.pool.id} can never fire, because ${flaw.cause}.`,
      fix: editPolicy(flaw.change, subject),
    }
  );
};

function flawOf({
  source,
  query,
  settings,
}: PolicyCheck): { cause: string; change: string } | undefined {
  const {
    lower_bound: lower = -Infinity,
    upper_bound: upper = Infinity,
    within_bounds_trigger: trigger = 5,
  } = settings;
  const isAllocation = source === 'nomad-apm';
  // Prometheus is asked for one point a second.
  const points = isAllocation
    ? 1
    : source === 'prometheus' && query && query.windowSeconds + 1;
  if (points && trigger > points) {
    return {
      cause: `it needs ${trigger} data points within its bounds and ${source} gives it ${points}`,
      change: `Set within_bounds_trigger = ${points}`,
    };
  }
  if (lower >= upper) {
    return {
      cause: `no value is at least ${lower} and below ${upper}`,
      change: 'Put lower_bound below upper_bound',
    };
  }
  if (isAllocation && (lower > 100 || upper <= 0)) {
    return {
      cause: 'its bounds leave out every percentage from 0 to 100',
      change: 'Correct the bounds',
    };
  }
  return undefined;
}
