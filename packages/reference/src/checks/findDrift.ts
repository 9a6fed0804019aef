import { existsSync, globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const GENERATED = ['docs/reference/*', 'plugins/*/report*.api.md'];

/** The files under `root` that differ from what was generated. One without content should not exist. */
export function findDrift(
  root: string,
  generated: Map<string, string>,
): Array<{ path: string; content?: string }> {
  const paths = new Set([
    ...generated.keys(),
    ...globSync(GENERATED, { cwd: root }),
  ]);
  return [...paths]
    .map(path => ({ path, content: generated.get(path) }))
    .filter(({ path, content }) => {
      const file = join(root, path);
      return !existsSync(file) || readFileSync(file, 'utf8') !== content;
    });
}
