import { globSync, readFileSync } from 'node:fs';
import { repoPath } from '@berth/sandbox';
import { parse } from 'yaml';

interface Template {
  metadata: { name: string };
  spec: { steps: Array<{ action: string }> };
}

/** The templates that ship with Berth. */
export function readTemplates(): Template[] {
  return globSync('plugins/*/templates/*.yaml', { cwd: repoPath() })
    .sort()
    .map(path => parse(readFileSync(repoPath(path), 'utf8')));
}
