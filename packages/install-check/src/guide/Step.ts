/** A fenced block of a guide, as something to do. */
export type Step = { heading: string } & (
  | { kind: 'shell'; script: string }
  /** A diff. */
  | { kind: 'edit'; file: string; diff: string }
  /** YAML to merge into a file. */
  | { kind: 'config'; file: string; yaml: string }
);
