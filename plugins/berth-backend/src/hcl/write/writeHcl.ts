import { quoteHcl } from '@berth/backstage-plugin-berth-common';
import { HclAttributes, HclBlock, HclComment, HclItem } from './HclItem';
import { indent, writeValue } from './writeValue';

/** Writes an HCL 2 file for people to read: aligned attributes, and a blank line between items. */
export function writeHcl(...items: HclItem[]): string {
  return `${writeBody(items).join('\n')}\n`;
}

function writeBody(items: HclItem[]): string[] {
  const body: string[] = [];
  let gap: string[] = [];
  for (const item of items) {
    const lines = item ? writeItem(item) : [];
    if (lines.length > 0) {
      body.push(...gap, ...lines);
      gap = item instanceof HclComment ? [] : [''];
    }
  }
  return body;
}

function writeItem(item: HclAttributes | HclBlock | HclComment): string[] {
  if (item instanceof HclComment) {
    return item.text.split(/[\r\n]+/).map(line => `# ${line}`);
  }
  if (item instanceof HclBlock) {
    const head = [identifier(item.type), ...item.labels.map(quoteHcl)];
    const body = indent(writeBody(item.items));
    return body.length > 0
      ? [`${head.join(' ')} {`, ...body, '}']
      : [`${head.join(' ')} {}`];
  }
  const attributes = Object.entries(item).flatMap(([name, value]) =>
    value === undefined ? [] : [{ name: identifier(name), value }],
  );
  const width = Math.max(...attributes.map(({ name }) => name.length));
  return attributes.flatMap(({ name, value }) => {
    const [first, ...rest] = writeValue(value);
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
