import { limitStep, STEP_SETTINGS } from './limitStep';
import { directionOf, Strategy } from './Strategy';

/** Takes the metric as the count. */
export const passThrough: Strategy = {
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
