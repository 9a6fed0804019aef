import { setTimeout } from 'node:timers/promises';
import { BackstageCredentials } from '@backstage/backend-plugin-api';
import { CatalogService } from '@backstage/plugin-catalog-node';

const LONGEST_WAIT_MILLISECONDS = 45_000;

/** Resolves to whether the caller can open the entity within a short while, so that a link to it is no dead end. */
export async function waitForEntity(options: {
  catalog: CatalogService;
  entityRef: string;
  credentials: BackstageCredentials;
  signal?: AbortSignal;
}): Promise<boolean> {
  const { catalog, entityRef, credentials, signal } = options;
  const deadline = Date.now() + LONGEST_WAIT_MILLISECONDS;
  while (Date.now() < deadline && !signal?.aborted) {
    // The change is made, so a catalog that fails must not fail the task.
    if (
      await catalog
        .getEntityByRef(entityRef, { credentials })
        .catch(() => undefined)
    ) {
      return true;
    }
    await setTimeout(500);
  }
  return false;
}
