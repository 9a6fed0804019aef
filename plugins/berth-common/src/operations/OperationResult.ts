/**
 * One thing that an operation verified before or after it wrote.
 *
 * @public
 */
export interface OperationCheck {
  name: string;
  /** `not-checked`: Berth's credential may not make this check. */
  status: 'passed' | 'failed' | 'not-checked';
  message: string;
}

/**
 * The reply of `POST /operations/<action id>`.
 *
 * @public
 */
export interface OperationResult {
  /** False for a dry run, a render, and a repeat that found everything in place. */
  changed: boolean;
  entityRef?: string;
  checks: OperationCheck[];
  /** What `mode: render` wrote. */
  files?: Array<{ path: string; content: string }>;
}
