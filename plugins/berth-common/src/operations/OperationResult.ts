/**
 * One thing that an operation verified before or after it wrote.
 *
 * @public
 */
export interface OperationCheck {
  name: string;
  /**
   * `not-checked`: Berth's credential may not make this check.
   * `pending`: the change is stored, and the cluster has yet to finish it.
   */
  status: 'passed' | 'failed' | 'not-checked' | 'pending';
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
  files?: Array<{
    path: string;
    content: string;
    /** The caller's own secret file, changed. It must not be shown, logged or copied. */
    secret?: boolean;
  }>;
}
