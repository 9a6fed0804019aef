import { PolicyCheck } from '../sync/ScalingPolicy';

/**
 * What a strategy asks for. The direction ranks the checks and need not match
 * the count: `pass-through` says "up to 3" for 3 nodes and a metric of 3.9.
 */
export interface Action {
  direction: 'up' | 'down' | 'none';
  count: number;
}

/** One of the autoscaler's built-in strategy plugins. */
export interface Strategy {
  settings: Record<string, 'integer' | 'number'>;
  needsMetric: boolean;
  /** What the plugin would refuse in these settings, to follow "This check". */
  findProblem?(settings: PolicyCheck['settings']): string | undefined;
  run(input: {
    count: number;
    /** Oldest first; not empty when the strategy needs a metric. */
    values: number[];
    settings: PolicyCheck['settings'];
    stepsBelowZero?: boolean;
    /** The latest value in words, such as "80% CPU". */
    metric: string;
    unit: string;
  }): Action & {
    /** Opens a sentence, such as "At 80% CPU against a target of 70%". */
    cause: string;
  };
}

export function directionOf(from: number, to: number): Action['direction'] {
  if (to === from) return 'none';
  return to > from ? 'up' : 'down';
}

const STEP_SETTINGS = {
  max_scale_up: 'integer',
  max_scale_down: 'integer',
} as const;

/** Keeps a move within `max_scale_up` and `max_scale_down`. */
function limitStep(
  from: number,
  to: number,
  settings: PolicyCheck['settings'],
): number {
  const { max_scale_up: up = Infinity, max_scale_down: down = Infinity } =
    settings;
  return Math.min(Math.max(to, from - down), from + up);
}

/** Asks for the same count, always. */
const fixedValue: Strategy = {
  settings: { value: 'integer' },
  needsMetric: false,
  findProblem: ({ value }) =>
    value === undefined ? 'needs a value' : undefined,
  run: ({ count, settings: { value = count } }) => ({
    direction: directionOf(count, value),
    count: value,
    cause: `With a fixed value of ${value}`,
  }),
};

/** Takes the metric as the count. */
const passThrough: Strategy = {
  settings: STEP_SETTINGS,
  needsMetric: true,
  run({ count, values, settings, metric }) {
    const latest = values[values.length - 1];
    return {
      direction: directionOf(count, latest),
      count: limitStep(count, Math.trunc(latest), settings),
      cause: `With ${metric} taken as the count`,
    };
  },
};

/** Sizes the pool so that the metric comes to the target. */
const targetValue: Strategy = {
  settings: { target: 'number', threshold: 'number', ...STEP_SETTINGS },
  needsMetric: true,
  findProblem: ({ target }) =>
    target === undefined ? 'needs a target' : undefined,
  run({ count, values, settings, metric, unit }) {
    const { target = 0, threshold = 0.01 } = settings;
    const factor = values[values.length - 1] / (target || 1);
    const cause = `At ${metric} against a target of ${target}${unit}`;
    const direction = chooseDirection(count, factor, threshold);
    const wanted = limitStep(count, Math.ceil((count || 1) * factor), settings);
    return direction === 'none' || wanted === count
      ? { direction: 'none', count, cause }
      : { direction, count: wanted, cause };
  },
};

function chooseDirection(
  count: number,
  factor: number,
  threshold: number,
): Action['direction'] {
  if (count === 0) return factor > 0 ? 'up' : 'none';
  if (factor < 1 - threshold) return 'down';
  return factor > 1 + threshold ? 'up' : 'none';
}

/** Takes one fixed step when enough data points lie within bounds. */
const threshold: Strategy = {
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
  run({ count, values, settings, stepsBelowZero, metric }) {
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
    const least = stepsBelowZero ? -Infinity : 0;
    const wanted = within >= trigger ? Math.max(least, stepped) : count;
    const points = `${within} data ${within === 1 ? 'point' : 'points'}`;
    return {
      direction: directionOf(count, wanted),
      count: wanted,
      cause: `At ${metric}, with ${points} within bounds and ${trigger} needed`,
    };
  },
};

/** The strategies that Berth can evaluate, by their names in a policy. */
export const strategies: ReadonlyMap<string | undefined, Strategy> = new Map([
  ['fixed-value', fixedValue],
  ['pass-through', passThrough],
  ['target-value', targetValue],
  ['threshold', threshold],
]);
