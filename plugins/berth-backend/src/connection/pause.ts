import { setTimeout } from 'node:timers/promises';

/** Waits, but not past `signal`. */
export async function pause(
  milliseconds: number,
  signal: AbortSignal,
): Promise<void> {
  await setTimeout(Math.max(0, milliseconds), undefined, { signal }).catch(
    () => {},
  );
}
