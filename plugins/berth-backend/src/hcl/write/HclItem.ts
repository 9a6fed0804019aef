/** A string is always text. Only `source` is written as it is, so it must never hold input. */
export type HclValue =
  | string
  | number
  | boolean
  | HclValue[]
  | { map: Record<string, string> }
  | { heredoc: string }
  | { source: string };

/** Attributes that stand together. Those that are undefined are left out. */
export type HclAttributes = Record<string, HclValue | undefined>;

export class HclBlock {
  constructor(
    readonly type: string,
    readonly labels: string[],
    readonly items: HclItem[],
  ) {}
}

export class HclComment {
  constructor(readonly text: string) {}
}

/** `false` and `undefined` are left out, so that an item can stand behind a condition. */
export type HclItem = HclAttributes | HclBlock | HclComment | false | undefined;

/** A block, headed by its type or by its type and labels. */
export function block(
  head: string | [string, ...string[]],
  ...items: HclItem[]
): HclBlock {
  const [type, ...labels] = [head].flat();
  return new HclBlock(type, labels, items);
}

/** A comment on the item that follows. */
export function comment(text: string): HclComment {
  return new HclComment(text);
}
