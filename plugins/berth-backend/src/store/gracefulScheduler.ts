import { setTimeout } from 'node:timers/promises';
import {
  RootLifecycleService,
  SchedulerService,
} from '@backstage/backend-plugin-api';

const LONGEST_WAIT_MILLISECONDS = 10_000;

export type TaskScheduler = Pick<SchedulerService, 'scheduleTask'>;

/**
 * Has a shutdown wait for a task that is running. Backstage closes the database under it,
 * and the task then stays locked, for every replica, until its timeout.
 */
export function gracefulScheduler(options: {
  scheduler: SchedulerService;
  lifecycle: RootLifecycleService;
}): TaskScheduler {
  const { scheduler, lifecycle } = options;
  return {
    scheduleTask(task) {
      const stopping = new AbortController();
      let running: void | Promise<void>;
      lifecycle.addBeforeShutdownHook(async () => {
        stopping.abort();
        await Promise.race([
          Promise.allSettled([running]),
          setTimeout(LONGEST_WAIT_MILLISECONDS, undefined, { ref: false }),
        ]);
      });
      return scheduler.scheduleTask({
        ...task,
        signal: stopping.signal,
        fn(signal: AbortSignal) {
          running = task.fn(signal);
          return running;
        },
      });
    },
  };
}
