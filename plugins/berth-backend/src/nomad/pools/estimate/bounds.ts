import { Estimate } from '@berth/backstage-plugin-berth-common';
import { ScalingPolicy } from '../../sync/ScalingPolicy';
import { Release } from '../releases';
import { Action, directionOf } from '../strategies';
import { describeCount, describeMove } from './evaluateCheck';

interface Bounded {
  policy: ScalingPolicy;
  release: Release;
}

/** The autoscaler marks a dry run with this count, so it does nothing when a check asks for it. */
const NO_OP_COUNT = -1;

/** The fewest nodes that a policy leaves. */
export function floorOf({ policy, release }: Bounded): number | undefined {
  const { min, checks } = policy;
  return min === 0 &&
    release.raisesZeroMinimum &&
    checks.some(({ source }) => source === 'nomad-apm')
    ? 1
    : min;
}

function clamp(bounded: Bounded, count: number): number {
  const { max = Infinity } = bounded.policy;
  const floor = floorOf(bounded) ?? 0;
  return count < floor ? floor : Math.min(count, max);
}

/** The move of a release that brings a pool within its bounds before it runs a check. */
export function enforceBounds(
  bounded: Bounded,
  current: number,
): Estimate | undefined {
  const { policy, release } = bounded;
  const count = clamp(bounded, current);
  if (!release.boundsFirst || count === current) return undefined;
  // What Berth does not understand may keep the autoscaler from loading the policy.
  const reason = [policy, ...policy.checks].find(
    each => each.unknownReason,
  )?.unknownReason;
  const bound = count > current ? 'minimum' : 'maximum';
  return reason
    ? { direction: 'unknown', reason }
    : {
        direction: directionOf(current, count),
        count,
        reason: `This pool would ${describeMove(current, count)}, its ${bound}, which ${release.name} enforces before any check.`,
      };
}

/** What a check's action counts as in the vote. */
export function voteOf(
  bounded: Bounded,
  current: number,
  action: Action,
): Action {
  const count =
    action.count === NO_OP_COUNT ? NO_OP_COUNT : clamp(bounded, action.count);
  const isMoot = bounded.release.boundsFirst && count === current;
  return { count, direction: isMoot ? 'none' : action.direction };
}

/** Turns the winning action into an estimate within the policy's minimum and maximum. */
export function applyBounds(
  bounded: Bounded,
  current: number,
  action: Action & { cause: string },
): Estimate {
  const { cause, count: wanted } = action;
  const stay = `${cause}, this pool would ${describeMove(current, current)}`;
  // The bounds apply only to a change, so a pool outside them stays until a check asks for one.
  if (action.direction === 'none') {
    return { direction: 'none', count: current, reason: `${stay}.` };
  }
  if (wanted === NO_OP_COUNT) {
    return {
      direction: 'none',
      count: current,
      reason: `${stay}, since the autoscaler takes the count of -1 that results for a dry run.`,
    };
  }
  const { min, max, checks } = bounded.policy;
  const floor = floorOf(bounded);
  const mayBeRaised = floor === 0 && wanted < 1 && current > 0;
  if (
    floor === undefined ||
    max === undefined ||
    (mayBeRaised && checks.some(({ source }) => !source))
  ) {
    const bound = max === undefined ? 'maximum' : 'minimum';
    return {
      direction: 'unknown',
      reason: `${cause}, this pool wants ${describeCount(Math.max(0, wanted))}, but a template or an expression decides its ${bound}.`,
    };
  }
  if (mayBeRaised && checks.some(({ source }) => source === 'nomad-apm')) {
    return {
      direction: 'unknown',
      reason: `${cause}, this pool would lose its last node, or keep one if the autoscaler has been reloaded since it started. Set min = 1, because nomad-apm cannot measure an empty pool.`,
    };
  }
  const count = clamp(bounded, wanted);
  const move = describeMove(current, count);
  let outcome = `would ${move}`;
  if (wanted < floor) {
    outcome +=
      floor === min ? ', its minimum' : ', the fewest that nomad-apm allows';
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
