import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { parseArgs } from 'node:util';
import { toError } from '@backstage/errors';
import { repoPath } from '@berth/sandbox';
import { findBrokenLinks } from './checks/findBrokenLinks';
import { findDrift } from './checks/findDrift';
import { generateFiles } from './generateFiles';

/** Rewrites the generated files or, with `--check`, only compares them. Returns what is wrong. */
async function main(): Promise<string[]> {
  const { values } = parseArgs({ options: { check: { type: 'boolean' } } });
  const problems = [];
  for (const { path, content } of findDrift(
    repoPath(),
    await generateFiles(),
  )) {
    if (values.check) {
      problems.push(
        `${path} does not match the code; run yarn reference and commit the result.`,
      );
    } else if (content === undefined) {
      rmSync(repoPath(path));
      console.log(`Removed ${path}`);
    } else {
      mkdirSync(dirname(repoPath(path)), { recursive: true });
      writeFileSync(repoPath(path), content);
      console.log(`Wrote ${path}`);
    }
  }
  return [...problems, ...findBrokenLinks(repoPath())];
}

main()
  .catch(error => [toError(error).message])
  .then(problems => {
    problems.forEach(problem => console.error(problem));
    // A stopped backend leaves timers behind.
    process.exit(problems.length > 0 ? 1 : 0);
  });
