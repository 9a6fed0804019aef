import { SchedulerService } from '@backstage/backend-plugin-api';
import {
  EntityProvider,
  EntityProviderConnection,
} from '@backstage/plugin-catalog-node';
import { ClusterSync, ClusterSyncOptions } from './ClusterSync';
import { locationOf } from './toEntity';

/** Short, because a replica that dies keeps the task's lock until its timeout. */
const TURN_MILLISECONDS = 45_000;
const LONGEST_POLL_SECONDS = 25;
/** After a longer break another replica may have had a turn, so this one's cursor is no longer the catalog's. */
const LONGEST_BREAK_MILLISECONDS = 10_000;
const COMPARE_EVERY_MILLISECONDS = 30 * 60_000;

/** Provides the entities of one cluster. Replicas take turns, through Backstage's scheduler. */
export class BerthEntityProvider implements EntityProvider {
  private readonly sync: ClusterSync;
  private lastTurnEnded = 0;
  private lastCompared = 0;

  constructor(
    private readonly options: ClusterSyncOptions & {
      scheduler: SchedulerService;
      signal: AbortSignal;
    },
  ) {
    this.sync = new ClusterSync(options);
  }

  getProviderName(): string {
    return locationOf(this.options.cluster.name);
  }

  async connect(connection: EntityProviderConnection): Promise<void> {
    await this.options.scheduler.scheduleTask({
      id: this.getProviderName(),
      frequency: { seconds: 1 },
      timeout: { minutes: 2 },
      fn: (signal: AbortSignal) =>
        this.takeTurn(
          connection,
          AbortSignal.any([signal, this.options.signal]),
        ),
    });
  }

  private async takeTurn(
    connection: EntityProviderConnection,
    signal: AbortSignal,
  ): Promise<void> {
    const started = Date.now();
    if (
      started - this.lastTurnEnded > LONGEST_BREAK_MILLISECONDS ||
      started - this.lastCompared > COMPARE_EVERY_MILLISECONDS
    ) {
      this.sync.restart();
      this.lastCompared = started;
    }
    try {
      for (
        let left = TURN_MILLISECONDS;
        left > 0;
        left = started + TURN_MILLISECONDS - Date.now()
      ) {
        await this.sync.step(connection, {
          waitSeconds: Math.min(Math.ceil(left / 1000), LONGEST_POLL_SECONDS),
          signal,
        });
      }
    } catch (error) {
      if (!signal.aborted) {
        throw error;
      }
    } finally {
      this.lastTurnEnded = Date.now();
    }
  }
}
