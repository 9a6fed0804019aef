import { ANY_MARK } from './maskTemplateActions';
import { Lexeme } from './Token';

const OPENER = /<<(-?)([\p{L}_][\p{L}\p{N}_-]*)[ \t]*\n/uy;
const INTERPOLATION = /(?<!\$)\$\{|(?<!%)%\{/;

/** Makes a function that reads the heredoc at a position, if one starts there. */
export function createHeredocScanner(source: string) {
  // Without this index, each unclosed heredoc would search the rest of the file.
  let lastOffsets: Map<string, number> | undefined;

  return (start: number): Lexeme | undefined => {
    OPENER.lastIndex = start;
    const match = OPENER.exec(source);
    if (!match) return undefined;
    const [opener, dash, marker] = match;
    let position = start + opener.length;
    lastOffsets ??= indexLines(source);
    if ((lastOffsets.get(marker) ?? -1) < position) {
      return {
        kind: 'invalid',
        text: 'this heredoc has no closing line',
        end: position - 1,
      };
    }
    const lines: string[] = [];
    for (;;) {
      const newline = source.indexOf('\n', position);
      const end = newline < 0 ? source.length : newline;
      const line = source.slice(position, end);
      if (line.trim() === marker)
        return toLexeme(dash ? dedent(lines) : lines, end);
      lines.push(line);
      position = end + 1;
    }
  };
}

function indexLines(source: string): Map<string, number> {
  const offsets = new Map<string, number>();
  let offset = 0;
  for (const line of source.split('\n')) {
    offsets.set(line.trim(), offset);
    offset += line.length + 1;
  }
  return offsets;
}

function dedent(lines: string[]): string[] {
  const indent = lines
    .map(line => line.search(/\S/))
    .filter(width => width >= 0)
    .reduce((least, width) => Math.min(least, width), Infinity);
  return lines.map(line => line.slice(indent));
}

function toLexeme(lines: string[], end: number): Lexeme {
  const text = lines.map(line => `${line}\n`).join('');
  return ANY_MARK.test(text) || INTERPOLATION.test(text)
    ? { kind: 'unknown', text: '', end }
    : { kind: 'string', text: text.replace(/([$%])\1\{/g, '$1{'), end };
}
