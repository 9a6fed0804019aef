/** What a stretch of source means, and where it ends. */
export interface Lexeme {
  kind:
    | 'word'
    | 'number'
    | 'string'
    | 'symbol'
    /** A word or string that is partly a template action or an interpolation. */
    | 'unknown'
    /** A template's `if`, `with` or `range`; its `else`; its `end`. */
    | 'open'
    | 'else'
    | 'end'
    /** Its text is the problem. */
    | 'invalid'
    | 'blank'
    | 'eof';
  text: string;
  end: number;
}

export interface Token extends Lexeme {
  line: number;
  column: number;
  startsLine: boolean;
  /** Equal for tokens that a template writes or leaves out together; 0 outside any condition. */
  branch: number;
}

export function isSymbol(token: Token, ...symbols: string[]): boolean {
  return token.kind === 'symbol' && symbols.includes(token.text);
}
