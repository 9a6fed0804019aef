import { setTimeout as sleep } from 'node:timers/promises';
import { Entity } from '@backstage/catalog-model';
import { ANNOTATION_ID } from '@berth/backstage-plugin-berth-common';
import { waitFor } from '@berth/sandbox';
import { bareEntity } from '../bareEntity';
import { BenchBackend } from '../BenchBackend';
import { Figure, ratio } from '../Figure';
import { Fleet } from '../Fleet';
import { p95, time } from '../timing';

const SAMPLES = 40;

/** From a registration that Nomad has accepted to its entity, in turns with a bare provider's delta. */
export async function measureLatency(options: {
  backend: BenchBackend;
  fleet: Fleet;
  size: number;
  /** One of Berth's volumes, which the bare provider's entities copy. */
  model: Entity;
}): Promise<Figure> {
  const { backend, fleet, size, model } = options;
  const visible = (id: string) =>
    waitFor(
      `the entity of ${id}`,
      async () => {
        const found = await backend.api.request<Entity[]>(
          'GET',
          `/api/catalog/entities?filter=metadata.annotations.${ANNOTATION_ID}=${id}`,
        );
        return found.length > 0;
      },
      { intervalMs: 25 },
    );

  const berth: number[] = [];
  const bare: number[] = [];
  for (const [index, disk] of fleet.spareDisks(SAMPLES).entries()) {
    // The catalog polls its queues each second. Both sides start at the same spread of moments in that.
    const rest = 1000 + (1000 * index) / SAMPLES;

    await sleep(rest);
    await fleet.register([disk]);
    berth.push(await time(() => visible(disk.name)));

    await sleep(rest);
    const name = `bare-${disk.name}`;
    const annotations = {
      ...model.metadata.annotations,
      [ANNOTATION_ID]: name,
    };
    const added = bareEntity({
      ...model,
      metadata: { ...model.metadata, name, annotations },
    });
    bare.push(
      await time(async () => {
        await backend.mutate({ type: 'delta', added: [added], removed: [] });
        await visible(name);
      }),
    );
  }
  return ratio(
    `Registered until visible, p95, among ${size}`,
    { berth: p95(berth), baseline: p95(bare) },
    1.5,
  );
}
