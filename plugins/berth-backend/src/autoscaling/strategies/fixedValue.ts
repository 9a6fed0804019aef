import { directionOf, Strategy } from './Strategy';

/** Asks for the same count, always. */
export const fixedValue: Strategy = {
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
