import { readFile } from 'node:fs/promises';
import { resolveSafeChildPath } from '@backstage/backend-plugin-api';
import { InputError } from '@backstage/errors';
import { OperationDefinition } from '@berth/backstage-plugin-berth-common';

/** Puts the file that an action's input points at into the operation's input. */
export async function readSecretFile(
  workspace: string,
  given: Record<string, unknown>,
  secretFile: OperationDefinition['secretFile'],
): Promise<{ input: Record<string, unknown>; secretPath?: string }> {
  if (!secretFile) {
    return { input: given };
  }
  const { field, pathField } = secretFile;
  const { [pathField]: path, ...input } = given;
  if (typeof path !== 'string') {
    return { input };
  }
  if (input[field]) {
    throw new InputError(`Give either ${field} or ${pathField}.`);
  }
  const secretPath = resolveSafeChildPath(workspace, path);
  const content = await readFile(secretPath).catch(() => undefined);
  if (!content?.length) {
    // Without the path, in case the file's content was given in its place.
    throw new InputError(
      `${pathField}: The workspace has no such file, or it is empty. Fetch it in an earlier step.`,
    );
  }
  return {
    input: { ...input, [field]: content.toString('base64') },
    secretPath,
  };
}
