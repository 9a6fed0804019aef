/** Writes "a, b and c", without repeats, and counts the rest of a long list. */
export function listInWords(names: string[], most = 4): string {
  const distinct = [...new Set(names)].sort();
  const shown =
    distinct.length > most
      ? [...distinct.slice(0, most - 1), `${distinct.length - most + 1} more`]
      : distinct;
  return new Intl.ListFormat('en-GB').format(shown);
}
