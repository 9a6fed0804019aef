import { setTimeout } from 'node:timers/promises';

/** Retries `assertion` until it holds, and throws its last error when the time is up. */
export async function eventually(assertion, milliseconds = 30_000) {
  const deadline = Date.now() + milliseconds;
  for (;;) {
    try {
      return await assertion();
    } catch (error) {
      if (Date.now() > deadline) {
        throw error;
      }
      await setTimeout(50);
    }
  }
}
