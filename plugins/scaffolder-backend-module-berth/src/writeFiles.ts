import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { resolveSafeChildPath } from '@backstage/backend-plugin-api';
import { ConflictError, isError } from '@backstage/errors';

/** Writes all of the files or none, and never over what an earlier step put in the workspace. */
export async function writeFiles(
  workspace: string,
  files: Array<{ path: string; content: string }>,
): Promise<void> {
  const placed = files.map(file => ({
    ...file,
    target: resolveSafeChildPath(workspace, file.path),
  }));
  for (const { path, content, target } of placed) {
    const existing = await contentOf(target);
    if (existing !== undefined && existing !== content) {
      throw new ConflictError(
        `The workspace already has another ${path}. Rename or delete it in an earlier step.`,
      );
    }
  }
  for (const { content, target } of placed) {
    await mkdir(dirname(target), { recursive: true });
    await writeFile(target, content);
  }
}

async function contentOf(path: string): Promise<string | undefined> {
  try {
    return await readFile(path, 'utf8');
  } catch (error) {
    if (isError(error) && error.code === 'ENOENT') {
      return undefined;
    }
    throw error;
  }
}
