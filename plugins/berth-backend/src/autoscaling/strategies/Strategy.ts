import { PolicyCheck } from '../ScalingPolicy';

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
    /** Words the latest value, such as "80% CPU". */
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
