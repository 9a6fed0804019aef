const MOST_NAMED = 4;

/** Writes "a, b and c", without repeats, and counts the rest of a long list. */
export function listInWords(names: string[]): string {
  const distinct = [...new Set(names)].sort();
  const shown =
    distinct.length > MOST_NAMED
      ? [
          ...distinct.slice(0, MOST_NAMED - 1),
          `${distinct.length - MOST_NAMED + 1} more`,
        ]
      : distinct;
  return new Intl.ListFormat('en-GB').format(shown);
}
