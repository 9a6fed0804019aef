import { fixedValue } from './fixedValue';
import { passThrough } from './passThrough';
import { Strategy } from './Strategy';
import { targetValue } from './targetValue';
import { threshold } from './threshold';

/** The strategies that Berth can evaluate, by their names in a policy. */
export const strategies: ReadonlyMap<string | undefined, Strategy> = new Map([
  ['fixed-value', fixedValue],
  ['pass-through', passThrough],
  ['target-value', targetValue],
  ['threshold', threshold],
]);
