import { HclError } from './HclError';
import { isSymbol, Token } from './Token';
import { TokenStream } from './TokenStream';

/** Whether the value just read stops before the next token. */
export function atEndOfValue(tokens: TokenStream): boolean {
  const token = tokens.peek();
  if (token.startsLine || isSymbol(token, ',', '}', ']')) return true;
  if (['eof', 'else', 'end'].includes(token.kind)) return true;
  // HCL 1 lets the next attribute or block follow on the same line.
  const after = tokens.peek(1);
  return (
    (token.kind === 'string' && isSymbol(after, '=')) ||
    (token.kind === 'word' &&
      (isSymbol(after, '=', '{') || after.kind === 'string'))
  );
}

/**
 * Passes over the rest of a value that is not a literal, and tells whether a
 * template condition in it may also write attributes or blocks.
 */
export function skipExpression(tokens: TokenStream): { hidesEntries: boolean } {
  const openers: Token[] = [];
  let hidesEntries = false;
  do {
    const token = tokens.peek();
    const opener = openers.at(-1);
    if (token.kind === 'open' || isSymbol(token, '(', '[', '{')) {
      openers.push(token);
    } else if (token.kind === 'end' || isSymbol(token, ')', ']', '}')) {
      if (!opener) throw tokens.expected('a value');
      if ((opener.kind === 'open') !== (token.kind === 'end'))
        throw unclosed(opener);
      openers.pop();
    } else if (token.kind === 'eof') {
      throw opener ? unclosed(opener) : tokens.expected('a value');
    } else if (isSymbol(token, '=', ',') && !opener) {
      throw tokens.expected('a value');
    }
    hidesEntries ||= opener?.kind === 'open' && isSymbol(token, '=', ':', '{');
    tokens.next();
  } while (openers.length > 0 || !atEndOfValue(tokens));
  return { hidesEntries };
}

function unclosed(opener: Token): HclError {
  const what = opener.kind === 'open' ? 'template condition' : 'bracket';
  return new HclError(opener, `this ${what} is never closed`);
}
