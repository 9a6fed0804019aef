import { resolve } from 'node:path';

/** A path in this repository. */
export function repoPath(...parts: string[]): string {
  // eslint-disable-next-line no-restricted-syntax -- the package only ever runs from source
  return resolve(__dirname, '../../..', ...parts);
}

/** A path among the files that describe the demo company. */
export function seedPath(...parts: string[]): string {
  return repoPath('packages/sandbox/seed', ...parts);
}

/** Where the sandbox keeps its connection details, tokens and logs. */
export function sandboxDir(): string {
  return resolve(process.env.BERTH_SANDBOX_DIR || repoPath('.sandbox'));
}

/** The arguments with which Node runs a TypeScript file. */
export function fromSource(file: string): string[] {
  return [
    '--require',
    require.resolve('@backstage/cli/config/nodeTransform.cjs'),
    file,
  ];
}
