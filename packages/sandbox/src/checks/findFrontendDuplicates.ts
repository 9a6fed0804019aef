import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { repoPath } from '../locations';

function installedRole(name: string): string | undefined {
  const manifest = repoPath('node_modules', name, 'package.json');
  return JSON.parse(readFileSync(manifest, 'utf8')).backstage?.role;
}

/**
 * Lists the Backstage frontend packages that a lockfile has more than once; two
 * copies do not share their React contexts. Backend packages may repeat, since
 * backend-test-utils lags a release.
 */
export function findFrontendDuplicates(lockfile: string): string[] {
  const entries: Record<string, { resolution?: string; version: string }> =
    parse(lockfile);
  const versions = new Map<string, string[]>();
  for (const { resolution, version } of Object.values(entries)) {
    const name = resolution?.match(/^@backstage\/[^@]+/)?.[0];
    if (name) {
      versions.set(name, [...(versions.get(name) ?? []), version]);
    }
  }
  return [...versions]
    .filter(([, found]) => found.length > 1)
    .filter(([name]) =>
      /^(frontend|web-library)/.test(installedRole(name) ?? ''),
    )
    .map(([name, found]) => `${name} (${found.join(', ')})`);
}
