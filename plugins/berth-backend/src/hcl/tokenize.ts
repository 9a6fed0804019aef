import { createScanner } from './createScanner';
import {
  MARK,
  maskTemplateActions,
  TemplateDelimiters,
} from './maskTemplateActions';
import { Token } from './Token';

/** Splits HCL or JSON into tokens. The last one is `eof`. */
export function tokenize(
  text: string,
  delimiters: TemplateDelimiters,
): Token[] {
  const source = text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
  const masked = maskTemplateActions(source, delimiters);
  const scan = createScanner(masked);
  const tokens: Token[] = [];
  const branches: number[] = [];
  let line = 1;
  let lineStart = 0;
  let startsLine = true;
  let position = 0;

  const place = () => ({
    line,
    column: position - lineStart + 1,
    startsLine,
    branch: branches.at(-1) ?? 0,
  });

  while (position < masked.length) {
    const { kind, text: content, end } = scan(position);
    if (kind !== 'blank') {
      tokens.push({ kind, text: content, end, ...place() });
      startsLine = false;
    }
    // Conditions count inside comments and strings too: the template knows of neither.
    for (; position < end; position++) {
      const char = masked[position];
      if (char === MARK.else || char === MARK.end) branches.pop();
      if (char === MARK.else || char === MARK.open) branches.push(position + 1);
      if (char === '\n' && kind === 'blank') startsLine = true;
      if (source[position] === '\n') {
        line++;
        lineStart = position + 1;
      }
    }
  }
  tokens.push({ kind: 'eof', text: '', end: position, ...place() });
  return tokens;
}
