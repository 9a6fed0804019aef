import { globSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { repoPath } from '@berth/sandbox';

interface PublishedPackage {
  /** From the root of the repository. */
  folder: string;
  main: string;
  exports?: Record<string, string>;
  configSchema?: string;
}

export function readPublishedPackages(): PublishedPackage[] {
  return globSync('plugins/*/package.json', { cwd: repoPath() })
    .sort()
    .map(path => ({
      ...JSON.parse(readFileSync(repoPath(path), 'utf8')),
      folder: dirname(path),
    }));
}
