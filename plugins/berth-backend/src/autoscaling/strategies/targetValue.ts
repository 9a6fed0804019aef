import { limitStep, STEP_SETTINGS } from './limitStep';
import { Action, Strategy } from './Strategy';

/** Sizes the pool so that the metric comes to the target. */
export const targetValue: Strategy = {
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
