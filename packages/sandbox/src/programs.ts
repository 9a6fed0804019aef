import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { repoPath } from './locations';

/** Where the program is on PATH, if it is. */
export function findProgram(name: string): string | undefined {
  return process.env.PATH?.split(delimiter)
    .map(directory => join(directory, name))
    .find(existsSync);
}

/** A program of environment.oldest.yml, which scripts/test installs. */
export function oldestProgram(name: string): string {
  return repoPath('.tools/oldest/bin', name);
}

/**
 * Jest's `describe` for tests that need programs which not every machine has,
 * each named as on PATH or by its path. Without one, they are skipped and say so.
 */
export function describeWith(...programs: string[]) {
  const missing = programs.filter(
    program => !findProgram(program) && !existsSync(program),
  );
  const [group, reason] =
    missing.length === 0
      ? [describe, '']
      : [describe.skip, ` (skipped: needs ${missing.join(', ')})`];
  return (name: string, body: () => void) => group(name + reason, body);
}
