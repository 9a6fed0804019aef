import { freePort, SandboxDirectory, startSandbox } from '@berth/sandbox';
import { bareEntity } from './bareEntity';
import { BenchBackend } from './BenchBackend';
import { Figure, ratio } from './Figure';
import { Fleet } from './Fleet';
import { measureIdle } from './measurements/measureIdle';
import { measureLatency } from './measurements/measureLatency';
import { compareSyncCosts, measureSync } from './measurements/measureSync';
import { measureViewers } from './measurements/measureViewers';
import { time } from './timing';

export const NOMAD_PARTS = ['latency', 'ingestion', 'viewers', 'idle', 'sync'];

/** Grows one real Nomad to a tenth of `size`, then to `size`, and measures the wanted parts on the way. */
export async function measureOnNomad(options: {
  directory: SandboxDirectory;
  size: number;
  parts: string[];
  report(progress: string): void;
  record(...figures: Figure[]): void;
}): Promise<void> {
  const { directory, size, parts, report, record } = options;
  const wants = (...some: string[]) => some.some(part => parts.includes(part));
  const sandbox = await startSandbox({
    directory,
    port: await freePort(),
    only: 'nomad',
    report,
  });
  await sandbox.seeded;
  const nomad = sandbox.connection.nomad!;
  const place = { run: directory.run, nomad };
  const fleet = new Fleet(nomad);

  const syncCost = async () => {
    const count = await fleet.size();
    return wants('sync')
      ? BenchBackend.with({ ...place, parts: ['backend'] }, backend =>
          measureSync(backend, count),
        )
      : undefined;
  };
  const ingest = (
    count: number,
    then?: (backend: BenchBackend) => Promise<void>,
  ) =>
    BenchBackend.with(
      { ...place, parts: ['backend', 'provider'] },
      async backend => {
        const milliseconds = await time(() =>
          backend.waitForVolumeEntities(count),
        );
        const entities = await backend.providedEntities();
        if (wants('latency')) {
          const [model] = entities.filter(
            ({ spec }) => spec?.type === 'nomad-csi-volume',
          );
          record(await measureLatency({ backend, fleet, size: count, model }));
        }
        await then?.(backend);
        return { milliseconds, entities };
      },
    );

  const base = await syncCost();
  report(`Registering ${size / 10} volumes`);
  await fleet.growTo(size / 10);
  const few = await syncCost();
  if (wants('latency')) {
    await ingest(size / 10);
  }

  report(`Registering ${size} volumes`);
  await fleet.growTo(size);
  const many = await syncCost();
  if (base && few && many) {
    record(...compareSyncCosts(base, few, many));
  }
  if (!wants('latency', 'ingestion', 'viewers', 'idle')) {
    return;
  }
  report('Filling the catalog');
  const berth = await ingest(size, async backend => {
    if (wants('viewers')) {
      record(...(await measureViewers(backend)));
    }
    if (wants('idle')) {
      record(...(await measureIdle(backend)));
    }
  });
  if (wants('ingestion')) {
    const entities = berth.entities.map(bareEntity);
    const baseline = await BenchBackend.with({ ...place, parts: [] }, backend =>
      time(async () => {
        await backend.mutate({ type: 'full', entities });
        await backend.waitForVolumeEntities(size);
      }),
    );
    const times = { berth: berth.milliseconds, baseline };
    record(ratio(`First ingestion of ${size}`, times, 1.25));
  }
}
