import { PolicyCheck } from '../ScalingPolicy';

export const STEP_SETTINGS = {
  max_scale_up: 'integer',
  max_scale_down: 'integer',
} as const;

/** Keeps a move within `max_scale_up` and `max_scale_down`. */
export function limitStep(
  from: number,
  to: number,
  settings: PolicyCheck['settings'],
): number {
  const { max_scale_up: up = Infinity, max_scale_down: down = Infinity } =
    settings;
  return Math.min(Math.max(to, from - down), from + up);
}
