import { waitFor } from '@berth/sandbox';

/** Retries `assertion` until it holds, and returns its result. */
export async function eventually(assertion) {
  const [result] = await waitFor(
    'an assertion to hold',
    async () => [await assertion()],
    { timeoutMs: 90_000 },
  );
  return result;
}
