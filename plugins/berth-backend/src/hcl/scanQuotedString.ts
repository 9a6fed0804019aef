import { ANY_MARK } from './maskTemplateActions';
import { Lexeme } from './Token';

const ESCAPE =
  /\\(?:u[\da-fA-F]{4}|U00(?:0[\da-fA-F]|10)[\da-fA-F]{4}|[nrtbf"\\/])/y;

/** Reads the string whose opening quote is at `start`. */
export function scanQuotedString(source: string, start: number): Lexeme {
  let text = '';
  let interpolated = false;
  let badEscape = false;
  let braces = 0;
  let index = start + 1;
  while (index < source.length && source[index] !== '\n') {
    const char = source[index];
    let length = 1;
    if (braces > 0) {
      // Quotes inside an interpolation do not end the string.
      if (char === '{') braces++;
      if (char === '}') braces--;
    } else if (char === '"') {
      const end = index + 1;
      if (interpolated || ANY_MARK.test(text)) {
        return { kind: 'unknown', text: '', end };
      }
      return badEscape
        ? {
            kind: 'invalid',
            text: 'this string has an unknown escape; write a backslash twice',
            end,
          }
        : { kind: 'string', text, end };
    } else if (char === '\\') {
      ESCAPE.lastIndex = index;
      const escape = ESCAPE.exec(source)?.[0];
      if (escape) text += decodeEscape(escape);
      else badEscape = true;
      length = escape?.length ?? 1;
    } else if (
      '$%'.includes(char) &&
      source.startsWith(`${char}{`, index + 1)
    ) {
      text += `${char}{`;
      length = 3;
    } else if ('$%'.includes(char) && source[index + 1] === '{') {
      interpolated = true;
      braces = 1;
      length = 2;
    } else {
      text += char;
    }
    index += length;
  }
  return {
    kind: 'invalid',
    text: 'this string has no closing quote',
    end: index,
  };
}

function decodeEscape(escape: string): string {
  return escape[1] === 'U'
    ? String.fromCodePoint(parseInt(escape.slice(2), 16))
    : JSON.parse(`"${escape}"`);
}
