import { setTimeout as sleep } from 'node:timers/promises';
import { ConflictError } from '@backstage/errors';
import { countersSince } from '../backend/Counters';
import { BenchBackend } from '../BenchBackend';
import { Figure } from '../Figure';

/** Long enough to hold the rarest read, that of the storage's own lists. */
const MINUTES = 5;

export async function measureIdle(backend: BenchBackend): Promise<Figure[]> {
  const before = await backend.counters();
  if (Object.values(before).includes(0)) {
    throw new ConflictError(
      `A counter missed the ingestion, so its zero would prove nothing: ${JSON.stringify(before)}`,
    );
  }
  await sleep(MINUTES * 60_000);
  const idle = countersSince(before, await backend.counters());
  const count = (work: string, value: number, atMost: number) => ({
    work: `Idle, ${work}`,
    measured: `over ${MINUTES} minutes`,
    value,
    unit: '',
    atMost,
  });
  return [
    count('Nomad requests a minute', idle.nomadRequests / MINUTES, 30),
    count('volume detail reads', idle.volumeDetailReads, 0),
    count('catalog writes', idle.catalogWrites, 0),
  ];
}
