import { createHeredocScanner } from './createHeredocScanner';
import { ANY_MARK, MARK } from './maskTemplateActions';
import { scanQuotedString } from './scanQuotedString';
import { Lexeme } from './Token';

const WORD = `[\\p{L}\\p{N}_.${MARK.output}-]`;

const PATTERNS: Array<[Lexeme['kind'], RegExp]> = [
  ['blank', new RegExp(`[\\s${MARK.padding}]+|(?:#|//)[^\\n]*`, 'y')],
  [
    'number',
    new RegExp(
      `(?:0x[\\da-fA-F]+|-?\\d+(?:\\.\\d+)?(?:[eE][+-]?\\d+)?)(?!${WORD})`,
      'uy',
    ),
  ],
  [
    'word',
    new RegExp(`${WORD}[\\p{L}\\p{N}_.${MARK.output}${MARK.padding}-]*`, 'uy'),
  ],
  ['symbol', /[=!<>]=|=>|&&|\|\||[{}[\]()=:,?+*/%<>!]/y],
  ['open', new RegExp(MARK.open, 'y')],
  ['else', new RegExp(MARK.else, 'y')],
  ['end', new RegExp(MARK.end, 'y')],
];

/**
 * Makes a function that reads the lexeme at a position of masked source. A
 * fault is a lexeme too, so that the rest of the file can still be read.
 */
export function createScanner(source: string): (start: number) => Lexeme {
  const scanHeredoc = createHeredocScanner(source);
  const lastCommentEnd = source.lastIndexOf('*/');

  return start => {
    if (source[start] === '"') return scanQuotedString(source, start);
    if (source.startsWith('/*', start)) {
      return lastCommentEnd < start + 2
        ? {
            kind: 'invalid',
            text: 'this comment is never closed',
            end: start + 2,
          }
        : { kind: 'blank', text: '', end: source.indexOf('*/', start + 2) + 2 };
    }
    const heredoc = scanHeredoc(start);
    if (heredoc) return heredoc;
    for (const [kind, pattern] of PATTERNS) {
      pattern.lastIndex = start;
      const text = pattern.exec(source)?.[0];
      if (text) {
        const templated = kind === 'word' && ANY_MARK.test(text);
        return {
          kind: templated ? 'unknown' : kind,
          text,
          end: start + text.length,
        };
      }
    }
    const text = /['\u2018-\u201F]/.test(source[start])
      ? 'strings need straight double quotes'
      : 'this character has no meaning here';
    return { kind: 'invalid', text, end: start + 1 };
  };
}
