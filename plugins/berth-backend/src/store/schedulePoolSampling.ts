import { Inventory } from '../inventory/Inventory';
import { TaskScheduler } from './gracefulScheduler';
import { PoolSamples } from './PoolSamples';

export async function schedulePoolSampling(options: {
  scheduler: TaskScheduler;
  inventory: Inventory;
  samples: PoolSamples;
  intervalMilliseconds: number;
}): Promise<void> {
  const { scheduler, inventory, samples, intervalMilliseconds } = options;
  await scheduler.scheduleTask({
    id: 'sample-pools',
    // Twice an interval, since a task runs a little late and would now and then skip one.
    frequency: { milliseconds: Math.ceil(intervalMilliseconds / 2) },
    timeout: { minutes: 1 },
    fn: () =>
      samples.record(
        inventory
          .resources({})
          .filter(resource => resource.type === 'nomad-autoscaler-pool'),
      ),
  });
}
