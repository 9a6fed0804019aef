import { LoggerService } from '@backstage/backend-plugin-api';
import { CatalogReader } from '../catalog/CatalogReader';
import { followCatalog } from '../catalog/followCatalog';
import { BerthConfig } from '../config/readBerthConfig';
import { KubernetesCluster } from '../kubernetes/KubernetesCluster';
import { NomadCluster } from '../nomad/NomadCluster';
import { Inventory } from './Inventory';

/** The inventory of the configured clusters, which `follow` keeps current until its signal aborts. */
export function createInventory(options: {
  config: BerthConfig;
  reader: CatalogReader;
  logger: LoggerService;
}) {
  const { config, reader, logger } = options;
  const { ownership, timing } = config;
  const optionsOf = <Cluster extends { name: string }>(cluster: Cluster) => ({
    config: cluster,
    ownership,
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

  async function follow(signal: AbortSignal): Promise<void> {
    if (sources.length === 0) {
      logger.info(
        'Berth has no cluster to read. Add one under berth.nomad or berth.kubernetes.',
      );
      return;
    }
    await Promise.all([
      inventory.run(signal),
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
  return { inventory, follow };
}
