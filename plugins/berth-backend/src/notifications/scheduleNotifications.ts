import { AuthService, LoggerService } from '@backstage/backend-plugin-api';
import { NotificationService } from '@backstage/plugin-notifications-node';
import { Knex } from 'knex';
import { CatalogReader } from '../catalog/CatalogReader';
import { BerthConfig } from '../config/readBerthConfig';
import { Inventory } from '../inventory/Inventory';
import { ReadHealth } from '../inventory/ReadHealth';
import { TaskScheduler } from '../store/gracefulScheduler';
import { Courier } from './Courier';
import { LedgerStore } from './LedgerStore';
import { notifyOwners } from './notifyOwners';

/** Has the replicas take turns to tell owners of new critical findings. */
export async function scheduleNotifications(options: {
  config: BerthConfig;
  inventory: Inventory;
  database: Knex;
  catalog: CatalogReader;
  auth: AuthService;
  notifications: NotificationService;
  scheduler: TaskScheduler;
  logger: LoggerService;
}): Promise<void> {
  const { config, inventory, database, catalog, auth, logger } = options;
  const { enabled, interval, resolveAfter } = config.notifications;
  const clusters = [...config.nomad, ...config.kubernetes].map(({ name }) => ({
    name,
    store: new LedgerStore(database, name),
    health: new ReadHealth(`what the owners on ${name} have been told`, logger),
  }));
  if (!enabled || clusters.length === 0) {
    return;
  }
  // After a restart, some findings are missing until their grace has passed again.
  const absence = Math.max(resolveAfter, 2 * config.timing.grace);
  const courier = new Courier(options.notifications, logger);

  // A notification to a group that the catalog lacks succeeds, and reaches nobody.
  async function reachable(owners: string[]): Promise<Set<string>> {
    const known = await catalog.readable(
      owners,
      await auth.getOwnServiceCredentials(),
    );
    return new Set(
      owners.filter(ref => ref.startsWith('user:') || known.has(ref)),
    );
  }

  await options.scheduler.scheduleTask({
    id: 'notify-owners',
    frequency: { milliseconds: interval },
    timeout: { minutes: 5 },
    async fn(signal) {
      for (const { name, store, health } of clusters) {
        try {
          const [{ records }] = inventory.views(name);
          const [status] = inventory
            .statuses()
            .filter(each => each.name === name);
          await notifyOwners({
            observation: { records, status },
            absencesToResolve: Math.ceil(absence / interval),
            store,
            courier,
            reachable,
            signal,
          });
          health.succeed();
        } catch (error) {
          health.fail(error);
        }
      }
    },
  });
}
