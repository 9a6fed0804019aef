import { ConflictError } from '@backstage/errors';

function applyHunk(lines: string[], anchor: string, hunk: string[]): string[] {
  const without = (mark: string) =>
    hunk.filter(line => !line.startsWith(mark)).map(line => line.slice(1));
  const before = without('+');
  const start = lines.findIndex(line => line.startsWith(anchor));
  const places = [...lines.keys()].filter(
    at =>
      start >= 0 &&
      at >= start &&
      before.every((line, offset) => lines[at + offset] === line),
  );
  if (places.length === 0 || (places.length > 1 && !anchor)) {
    throw new ConflictError(
      `Found ${places.length} places${anchor && ` below "${anchor}"`} for:\n${before.join('\n')}`,
    );
  }
  return lines.toSpliced(places[0], before.length, ...without('-'));
}

/**
 * Applies a diff as a reader would, without line numbers. A hunk must fit in
 * one place only, unless `@@ <start of a line>` says from where to look.
 */
export function applyDiff(source: string, diff: string): string {
  let lines = source.split('\n');
  for (const hunk of diff.split(/\n(?=@@)/)) {
    const body = hunk.split('\n');
    const header = body[0].startsWith('@@') ? body.shift() : undefined;
    lines = applyHunk(lines, header?.slice(3) ?? '', body);
  }
  return lines.join('\n');
}
