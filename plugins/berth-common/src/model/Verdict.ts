/**
 * One fact behind a verdict.
 *
 * @public
 */
export interface Evidence {
  /** `met` supports isolation, `unmet` is a hole in it, `unknown` could not be checked. */
  status: 'met' | 'unmet' | 'unknown';
  /** One plain sentence. */
  summary: string;
}

/**
 * Whether a promise of isolation holds, and how Berth knows.
 *
 * @public
 */
export interface Verdict {
  /** `taint-only`: a pod that tolerates the pool's taint still gets on. Only said of `othersKeptOff`. */
  state: 'enforced' | 'taint-only' | 'open' | 'unknown';
  evidence: Evidence[];
}
