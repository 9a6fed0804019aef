import { ServiceUnavailableError } from '@backstage/errors';
import { setTimeout as sleep } from 'node:timers/promises';

/**
 * Calls `probe` until it returns something truthy, and returns that. An error
 * counts as "not yet"; the last one is reported when the time is up.
 */
export async function waitFor<T>(
  what: string,
  probe: () => T | Promise<T>,
  options: { timeoutMs?: number; intervalMs?: number } = {},
): Promise<Exclude<NonNullable<T>, false>> {
  const { timeoutMs = 120_000, intervalMs = 200 } = options;
  const deadline = Date.now() + timeoutMs;
  let lastError: unknown;
  do {
    try {
      const result = await probe();
      if (result) {
        return result as Exclude<NonNullable<T>, false>;
      }
      lastError = undefined;
    } catch (error) {
      lastError = error;
    }
    await sleep(intervalMs);
  } while (Date.now() < deadline);
  throw new ServiceUnavailableError(
    `Gave up waiting for ${what} after ${timeoutMs / 1000} s`,
    lastError,
  );
}
