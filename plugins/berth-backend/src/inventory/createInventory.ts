import { LoggerService } from '@backstage/backend-plugin-api';
import { Knex } from 'knex';
import { CatalogReader } from '../catalog/CatalogReader';
import { followCatalog } from '../catalog/followCatalog';
import { BerthConfig } from '../config/readBerthConfig';
import { KubernetesCluster } from '../kubernetes/KubernetesCluster';
import { NomadCluster } from '../nomad/NomadCluster';
import { RecordedOwners } from '../ownership/RecordedOwners';
import { VolumeRecords } from '../store/VolumeRecords';
import { Inventory } from './Inventory';
import { InventoryFeed } from './InventoryFeed';

/** The inventory of the configured clusters, which `follow` keeps current until its signal aborts. */
export async function createInventory(options: {
  config: BerthConfig;
  reader: CatalogReader;
  database: Knex;
  logger: LoggerService;
}) {
  const { config, reader, database, logger } = options;
  const recorded = new RecordedOwners(new VolumeRecords(database));
  // Before any cluster is read, or volumes would show with the wrong owner.
  await recorded.refresh();
  const { ownership, timing } = config;
  const optionsOf = <Cluster extends { name: string }>(cluster: Cluster) => ({
    config: cluster,
    ownership,
    recorded,
    timing,
    logger: logger.child({ cluster: cluster.name }),
  });
  const nomadClusters = config.nomad.map(
    cluster => new NomadCluster(optionsOf(cluster)),
  );
  const sources = [
    ...nomadClusters,
    ...config.kubernetes.map(
      cluster => new KubernetesCluster(optionsOf(cluster)),
    ),
  ];
  const inventory = new Inventory(sources);
  const feed = new InventoryFeed(inventory, timing, async () => {
    // `recorded.run` reports a database that fails.
    if (await recorded.refresh().catch(() => false)) {
      inventory.invalidate();
    }
  });

  async function follow(signal: AbortSignal): Promise<void> {
    if (sources.length === 0) {
      logger.info(
        'Berth has no cluster to read. Add one under berth.nomad or berth.kubernetes.',
      );
      return;
    }
    await Promise.all([
      inventory.run(signal),
      recorded.run({ signal, logger, onChange: () => inventory.invalidate() }),
      followCatalog({
        reader,
        inventory,
        nomadClusters,
        intervalMilliseconds: timing.catalogInterval,
        logger,
        signal,
      }),
    ]);
  }
  return { inventory, feed, follow };
}
