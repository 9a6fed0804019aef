const LONGEST = 300;

/** Shortens a controller's message, so that it fits inside a sentence. */
export function toOneLine(message = ''): string {
  const [line] = message.trim().split('\n');
  return line.length > LONGEST
    ? `${line.slice(0, LONGEST)}…`
    : line.replace(/\.$/, '');
}
