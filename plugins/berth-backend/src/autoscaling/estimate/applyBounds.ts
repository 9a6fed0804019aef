import { Estimate } from '@berth/backstage-plugin-berth-common';
import { ScalingPolicy } from '../ScalingPolicy';
import { Action, directionOf } from '../strategies/Strategy';
import { describeCount, describeMove } from './describeMove';

/** Turns the winning action into an estimate within the policy's minimum and maximum. */
export function applyBounds(
  policy: ScalingPolicy,
  current: number,
  action: Action & { cause: string },
): Estimate {
  const { cause, count: wanted } = action;
  // The autoscaler bounds moves only: a pool outside its bounds stays until a check asks for one.
  if (action.direction === 'none') {
    return {
      direction: 'none',
      count: current,
      reason: `${cause}, this pool would ${describeMove(current, current)}.`,
    };
  }
  const { min, max, checks } = policy;
  // The autoscaler raises a minimum of 0, since nomad-apm cannot measure an empty pool.
  const raised =
    min === 0 && checks.some(check => check.source === 'nomad-apm');
  const mayBeRaised =
    min === 0 && wanted < 1 && !raised && checks.some(check => !check.source);
  if (min === undefined || max === undefined || mayBeRaised) {
    const bound = max === undefined ? 'maximum' : 'minimum';
    return {
      direction: 'unknown',
      reason: `${cause}, this pool wants ${describeCount(Math.max(0, wanted))}, but a template or an expression decides its ${bound}.`,
    };
  }
  const floor = raised ? 1 : min;
  const count = wanted < floor ? floor : Math.min(wanted, max);
  const move = describeMove(current, count);
  let outcome = `would ${move}`;
  if (wanted < floor) {
    outcome += raised ? ', the fewest that nomad-apm allows' : ', its minimum';
  } else if (wanted > max) {
    outcome =
      count === current
        ? `wants ${describeCount(wanted)} but is at its maximum of ${max}`
        : `would ${move}, its maximum`;
  }
  return {
    direction: directionOf(current, count),
    count,
    reason: `${cause}, this pool ${outcome}.`,
  };
}
