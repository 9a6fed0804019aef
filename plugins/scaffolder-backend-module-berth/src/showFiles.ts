import { extname } from 'node:path';

/** Files as Markdown, for a portal that has nowhere to publish them. */
export function showFiles(
  files: Array<{ path: string; content: string }>,
): string {
  return files
    .map(({ path, content }) => {
      // Longer than any run of backticks inside, so that the content cannot end its block.
      const longest = (content.match(/`+/g) ?? []).reduce(
        (most, run) => Math.max(most, run.length),
        2,
      );
      const fence = '`'.repeat(longest + 1);
      const language = extname(path).slice(1);
      return `#### \`${path}\`\n\n${fence}${language}\n${content.trimEnd()}\n${fence}\n`;
    })
    .join('\n');
}
