/** Joins words into a command line for a POSIX shell, each staying one word of plain text. */
export function shellCommand(...words: string[]): string {
  return words
    .map(word =>
      /^[\w@%+=:,./-]+$/.test(word)
        ? word
        : `'${word.replaceAll("'", `'\\''`)}'`,
    )
    .join(' ');
}
