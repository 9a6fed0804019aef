import { NotFoundError } from '@backstage/errors';
import { readFileSync } from 'node:fs';
import { repoPath } from './locations';

/** The first shell block of a Markdown page that has these words, for a test to run as printed. */
export function commandsIn(page: string, words: string): string {
  const text = readFileSync(repoPath(page), 'utf8');
  const block = Array.from(text.matchAll(/```sh\n([^]*?)```/g))
    .map(([, commands]) => commands)
    .find(commands => commands.includes(words));
  if (!block) {
    throw new NotFoundError(`${page} has no shell block with "${words}".`);
  }
  return block;
}
