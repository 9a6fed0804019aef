import { quoteHcl } from '@berth/backstage-plugin-berth-common';

/** A string is always text. Only `source` is written as it is, so it must never hold input. */
type AttributeValue =
  | string
  | number
  | boolean
  | AttributeValue[]
  | { map: Record<string, string> }
  | { heredoc: string }
  | { source: string };

/** A group of aligned attributes. Those that are undefined are left out. */
export type HclAttributes = Record<string, AttributeValue | undefined>;

export class WrittenBlock {
  constructor(
    readonly type: string,
    readonly labels: string[],
    readonly items: HclItem[],
  ) {}
}

class WrittenComment {
  constructor(readonly text: string) {}
}

/** `false` and `undefined` are left out, so that an item can be written as `condition && item`. */
export type HclItem =
  HclAttributes | WrittenBlock | WrittenComment | false | undefined;

/** A block. `head` is its type, or its type and labels. */
export function block(
  head: string | [string, ...string[]],
  ...items: HclItem[]
): WrittenBlock {
  const [type, ...labels] = [head].flat();
  return new WrittenBlock(type, labels, items);
}

/** A comment on the item that follows. */
export function comment(text: string): WrittenComment {
  return new WrittenComment(text);
}

type Quote = (text: string) => string;

/** Writes an HCL 2 file for people to read: aligned attributes, and a blank line between items. */
export function writeHcl(...items: HclItem[]): string {
  return `${writeBody(items, quoteHcl).join('\n')}\n`;
}

/** Writes HCL 1, the language of volume specs. Heredocs are for HCL 2 only. */
export function writeHcl1(...items: HclItem[]): string {
  // HCL 1 has no interpolation, but it does look for the brace that closes a "${".
  const quote: Quote = text =>
    JSON.stringify(text).replaceAll('${', () => '$\\u007b');
  return `${writeBody(items, quote).join('\n')}\n`;
}

function writeBody(items: HclItem[], quote: Quote): string[] {
  const body: string[] = [];
  let gap: string[] = [];
  for (const item of items) {
    const lines = item ? writeItem(item, quote) : [];
    if (lines.length > 0) {
      body.push(...gap, ...lines);
      gap = item instanceof WrittenComment ? [] : [''];
    }
  }
  return body;
}

function writeItem(
  item: HclAttributes | WrittenBlock | WrittenComment,
  quote: Quote,
): string[] {
  if (item instanceof WrittenComment) {
    return item.text.split(/[\r\n]+/).map(line => `# ${line}`);
  }
  if (item instanceof WrittenBlock) {
    const head = [identifier(item.type), ...item.labels.map(quote)];
    const body = indent(writeBody(item.items, quote));
    return body.length > 0
      ? [`${head.join(' ')} {`, ...body, '}']
      : [`${head.join(' ')} {}`];
  }
  const attributes = Object.entries(item).flatMap(([name, value]) =>
    value === undefined ? [] : [{ name: identifier(name), value }],
  );
  const width = Math.max(...attributes.map(({ name }) => name.length));
  return attributes.flatMap(({ name, value }) => {
    const [first, ...rest] = writeValue(value, quote);
    return [`${name.padEnd(width)} = ${first}`, ...rest];
  });
}

function identifier(name: string): string {
  if (!/^[A-Za-z_][\w-]*$/.test(name)) {
    throw new TypeError(
      `${quoteHcl(name)} cannot name an HCL attribute or block. Put it in a map.`,
    );
  }
  return name;
}

const LONGEST_INLINE_LIST = 60;

/** The lines of a value; the first follows the equals sign. */
function writeValue(value: AttributeValue, quote: Quote): string[] {
  if (typeof value === 'string') {
    return [quote(value)];
  }
  if (typeof value !== 'object') {
    return [String(value)];
  }
  if (Array.isArray(value)) {
    const items = value.map(item => writeValue(item, quote).join('\n'));
    const inline = `[${items.join(', ')}]`;
    return inline.length <= LONGEST_INLINE_LIST
      ? [inline]
      : ['[', ...indent(items.map(item => `${item},`)), ']'];
  }
  if ('map' in value) {
    const entries = Object.entries(value.map).map(
      ([key, text]) => `${quote(key)} = ${quote(text)}`,
    );
    return ['{', ...indent(entries), '}'];
  }
  return 'source' in value ? [value.source] : writeHeredoc(value.heredoc);
}

function indent(lines: string[]): string[] {
  return lines.map(line => line && `  ${line}`);
}

function writeHeredoc(text: string): string[] {
  const lines = escapeTemplate(text).split('\n');
  // An indented heredoc ends in a newline, loses the indentation that its lines share, and
  // does not unindent blank lines. Text that this would change is quoted instead.
  const fits =
    lines.pop() === '' &&
    /^[\w#{[]/.test(text) &&
    lines.every(line => !/^[\s\u0085]+$|\p{Control}|^\s*\p{Mark}/u.test(line));
  if (!fits) {
    return [quoteHcl(text)];
  }
  const taken = new Set(lines.map(line => line.trim()));
  let marker = 'EOT';
  while (taken.has(marker)) {
    marker += '_';
  }
  return [`<<-${marker}`, ...indent(lines), marker];
}

/**
 * Escapes text for a place that HCL reads as a template without backslash escapes: a
 * heredoc, or a string of a task's `config`, which the Nomad client evaluates again.
 */
export function escapeTemplate(text: string): string {
  // Doubling works for one sign only. HCL also refuses a lone return and drops a leading
  // byte order mark. All of those can be had from a quoted string.
  return text.replace(/[$%]+[{\r\ufeff]?|[\r\ufeff]/g, found => {
    if (/^[$%]+$/.test(found)) {
      return found;
    }
    return /^[$%]\{$/.test(found)
      ? `${found[0]}${found}`
      : `\${${quoteHcl(found)}}`;
  });
}

/** The inverse of `escapeTemplate`. */
export function unescapeTemplate(text: string): string {
  return text.replace(
    /([$%])\1\{|\$\{("(?:[$%\ufeff]|\\u[\da-f]{4})+")\}/g,
    (_, sign, quoted) => (sign ? `${sign}{` : JSON.parse(quoted)),
  );
}
