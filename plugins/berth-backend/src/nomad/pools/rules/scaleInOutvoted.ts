import { groupBy, listInWords } from '@berth/backstage-plugin-berth-node';
import { PolicyCheck } from '../../sync/ScalingPolicy';
import { canShrink, fewestNodesOf, knownChecksOf } from './checkReach';
import { editPolicy, PoolRule } from './PoolRule';

export const scaleInOutvoted: PoolRule = {
  code: 'scale-in-outvoted',
  title: 'The pool can never shrink',
  description:
    'A check asks for fewer nodes, but whenever it does, a check outside its `group` asks for no change, which wins. The usual case is a low and a high `threshold` check with no `group`. Give them the same one.',
  severities: ['warning'],
  types: ['nomad-autoscaler-pool'],
  evaluate(subject) {
    const { policy } = subject.facts;
    const checks = knownChecksOf(policy);
    if (!policy || !checks || fewestNodesOf(policy) === (policy.max ?? NaN)) {
      return undefined;
    }
    const { max } = policy;
    // A step to a fixed value may be meant either way, so it is no sign that the pool should shrink.
    const shrinker = checks.find(
      check =>
        canShrink(check, max) &&
        (check.settings.value === undefined ||
          (check.strategy === 'threshold' &&
            check.settings.value <= (fewestNodesOf(policy) ?? 0))),
    );
    if (!shrinker || canAgreeToShrink(checks, max)) {
      return undefined;
    }

    const byMetric = checks.map(check => ({
      ...check,
      group: metricOf(check),
    }));
    const groups = canAgreeToShrink(byMetric, max)
      ? [...groupBy(checks, metricOf).values()].filter(each => each.length > 1)
      : [checks];
    const [first, ...rest] = groups.map(group =>
      listInWords(group.map(({ name }) => name)),
    );
    const others = rest.map(names => `, and ${names} another`).join('');
    return {
      summary: `Idle nodes never leave ${subject.resource.id}: whenever the check ${shrinker.name} asks for fewer nodes, a check outside its group asks for no change, which outvotes scaling in.`,
      fix: editPolicy(
        `Give the checks ${first} the same group, such as group = "load"${others},`,
        subject,
      ),
      failing: true,
    };
  },
};

/**
 * A pool shrinks only when every group, and every check without one, asks for that.
 * Different metrics are taken to vary freely, so a doubt counts as agreement.
 */
function canAgreeToShrink(checks: PolicyCheck[], max?: number): boolean {
  const voters = [
    ...groupBy(checks, ({ group }) => group ?? []).values(),
    ...checks.filter(({ group }) => !group).map(check => [check]),
  ];
  return [...groupBy(checks, metricOf).values()].every(readers =>
    // Where ranges overlap, they do at one of their lower ends.
    readers
      .map(check => rangeOf(check).lower)
      .some(value =>
        voters.every(voter =>
          voter.some(check => {
            const { lower, upper } = rangeOf(check);
            return (
              canShrink(check, max) &&
              (!readers.includes(check) || (lower <= value && value < upper))
            );
          }),
        ),
      ),
  );
}

/** The values of its metric at which a check may ask for fewer nodes. */
function rangeOf({ settings }: PolicyCheck) {
  const { lower_bound: lower = -Infinity, upper_bound, target } = settings;
  return { lower, upper: upper_bound ?? (target || Infinity) };
}

/** Berth does not keep the queries of other sources, so each of those counts as a metric of its own. */
function metricOf({ name, source, query }: PolicyCheck): string {
  return JSON.stringify([source, query?.text ?? name, query?.offsetSeconds]);
}
