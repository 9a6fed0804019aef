/**
 * A file as it was before it was copied from a chat or a wiki: without a Markdown fence around it.
 *
 * @public
 */
export function readPastedText(text: string): string {
  const lines = text.trim().split('\n');
  const fence = /^(```|~~~)/.exec(lines[0])?.[0];
  return fence && lines.length > 1 && lines.at(-1)!.trim().startsWith(fence)
    ? `${lines.slice(1, -1).join('\n')}\n`
    : text;
}
