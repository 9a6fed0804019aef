import { directionOf, Strategy } from './Strategy';

/** Takes one fixed step when enough data points lie within bounds. */
export const threshold: Strategy = {
  settings: {
    lower_bound: 'number',
    upper_bound: 'number',
    within_bounds_trigger: 'integer',
    delta: 'integer',
    percentage: 'number',
    value: 'integer',
  },
  needsMetric: true,
  findProblem({
    lower_bound: lower,
    upper_bound: upper,
    delta,
    percentage,
    value,
  }) {
    if (lower === undefined && upper === undefined) {
      return 'needs a lower_bound or an upper_bound';
    }
    if (
      [delta, percentage, value].filter(step => step !== undefined).length !== 1
    ) {
      return 'needs exactly one of delta, percentage and value';
    }
    return value !== undefined && value < 0
      ? 'needs a value of 0 or more'
      : undefined;
  },
  run({ count, values, settings, metric }) {
    const {
      lower_bound: lower = -Infinity,
      upper_bound: upper = Infinity,
      within_bounds_trigger: trigger = 5,
      delta = 0,
      percentage = 0,
      value,
    } = settings;
    const within = values.filter(
      point => point >= lower && point < upper,
    ).length;
    const stepped = value ?? Math.ceil(count * (1 + percentage / 100)) + delta;
    const wanted = within >= trigger ? Math.max(0, stepped) : count;
    const points = `${within} data ${within === 1 ? 'point' : 'points'}`;
    return {
      direction: directionOf(count, wanted),
      count: wanted,
      cause: `At ${metric}, with ${points} within bounds and ${trigger} needed`,
    };
  },
};
