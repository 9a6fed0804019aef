import { quoteHcl } from '@berth/backstage-plugin-berth-common';
import { escapeTemplate } from './escapeTemplate';
import { HclValue } from './HclItem';

const LONGEST_INLINE_LIST = 60;

/** The lines of a value; the first follows the equals sign. */
export function writeValue(value: HclValue): string[] {
  if (typeof value === 'string') {
    return [quoteHcl(value)];
  }
  if (typeof value !== 'object') {
    return [String(value)];
  }
  if (Array.isArray(value)) {
    const items = value.map(item => writeValue(item).join('\n'));
    const inline = `[${items.join(', ')}]`;
    return inline.length <= LONGEST_INLINE_LIST
      ? [inline]
      : ['[', ...indent(items.map(item => `${item},`)), ']'];
  }
  if ('map' in value) {
    const entries = Object.entries(value.map).map(
      ([key, text]) => `${quoteHcl(key)} = ${quoteHcl(text)}`,
    );
    return ['{', ...indent(entries), '}'];
  }
  return 'source' in value ? [value.source] : writeHeredoc(value.heredoc);
}

export function indent(lines: string[]): string[] {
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
