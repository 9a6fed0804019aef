/** A literal, or `unknown` where an expression or a template decides. */
export type HclValue =
  | { kind: 'literal'; value: string | number | boolean | null }
  | { kind: 'list'; items: HclValue[] }
  | { kind: 'unknown' }
  | HclBody;

/**
 * A file, block or object. As in HCL's JSON form, a label is one more level:
 * `a "b" {}` and `{"a": {"b": {}}}` give the same tree.
 */
export interface HclBody {
  kind: 'body';
  /** A list, because keys repeat and may be named `__proto__`. */
  entries: HclEntry[];
  /** A template action may write entries that are not listed. */
  incomplete: boolean;
}

export interface HclEntry {
  /** Absent when a template or an expression writes it. */
  key?: string;
  value: HclValue;
  /** An `if`, `with` or `range` inside the body decides whether it is there. */
  conditional: boolean;
  line: number;
  column: number;
}
