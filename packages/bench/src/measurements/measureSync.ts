import { setTimeout as sleep } from 'node:timers/promises';
import { waitFor } from '@berth/sandbox';
import { BenchBackend } from '../BenchBackend';
import { Figure, formatTime } from '../Figure';
import { time } from '../timing';

interface SyncCost {
  size: number;
  milliseconds: number;
  bytes: number;
}

/** What it costs a backend that has just started to hold every volume. */
export async function measureSync(
  backend: BenchBackend,
  size: number,
): Promise<SyncCost> {
  const milliseconds = await time(() =>
    waitFor(
      `${size} volumes in the inventory`,
      async () => {
        const { items } = await backend.api.request<{
          items: Array<{ state: string }>;
        }>('GET', '/api/berth/v1/clusters');
        return items.every(({ state }) => state === 'ok');
      },
      { timeoutMs: 600_000, intervalMs: 100 },
    ),
  );
  // The storage's lists come last.
  await sleep(5000);
  // This builds the views and the catalog's feed, which a running portal holds too.
  const { items } = await backend.api.request<{ items: unknown[] }>(
    'GET',
    '/api/berth/v1/inventory',
  );
  if (items.length < size) {
    throw new RangeError(`The inventory has ${items.length} of ${size}.`);
  }
  return { size, milliseconds, bytes: await backend.retainedBytes() };
}

/** Growth is linear when a volume costs no more among many than among few. The margin is for noise. */
export function compareSyncCosts(
  base: SyncCost,
  few: SyncCost,
  many: SyncCost,
): Figure[] {
  const kilobytesEach = ({ bytes, size }: SyncCost) =>
    (bytes - base.bytes) / (size - base.size) / 1000;
  const millisecondsEach = ({ milliseconds, size }: SyncCost) =>
    milliseconds / size;
  const range = `${few.size} → ${many.size}`;
  return [
    {
      work: `Sync time a volume, ${range}`,
      measured: `${formatTime(few.milliseconds)} → ${formatTime(many.milliseconds)} in all`,
      value: millisecondsEach(many) / millisecondsEach(few),
      unit: '×',
      atMost: 1.25,
    },
    {
      work: `Memory a volume, ${range}`,
      measured: `${kilobytesEach(few).toFixed(1)} → ${kilobytesEach(many).toFixed(1)} KB`,
      value: kilobytesEach(many) / kilobytesEach(few),
      unit: '×',
      atMost: 1.25,
    },
    {
      work: `Memory a volume, among ${many.size}`,
      measured: `${(many.bytes / 1e6).toFixed(0)} MB against ${(base.bytes / 1e6).toFixed(0)} MB with ${base.size}`,
      value: kilobytesEach(many),
      unit: ' KB',
      atMost: 15,
    },
  ];
}
