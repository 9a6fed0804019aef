import { LoggerService } from '@backstage/backend-plugin-api';
import { Backoff } from '../connection/Backoff';
import { pause } from '../connection/pause';
import { Inventory } from '../inventory/Inventory';
import { ReadHealth } from '../inventory/ReadHealth';
import { NomadCluster } from '../nomad/NomadCluster';
import { CatalogReader } from './CatalogReader';
import { ComponentIndex } from './ComponentIndex';

/** Keeps the inventory's knowledge of components current, until `signal` aborts. */
export async function followCatalog(options: {
  reader: CatalogReader;
  inventory: Inventory;
  nomadClusters: NomadCluster[];
  intervalMilliseconds: number;
  logger: LoggerService;
  signal: AbortSignal;
}): Promise<void> {
  const {
    reader,
    inventory,
    nomadClusters,
    intervalMilliseconds,
    logger,
    signal,
  } = options;
  const health = new ReadHealth("the catalog's components", logger);
  const backoff = new Backoff(intervalMilliseconds);
  let previous: string | undefined;

  while (!signal.aborted) {
    try {
      if (!health.lastGoodRead) {
        for (const cluster of nomadClusters) {
          cluster.expect(await reader.cataloguedNames(cluster.name));
        }
      }
      const components = await reader.components();
      const content = JSON.stringify(components);
      if (content !== previous) {
        inventory.setComponents(new ComponentIndex(components));
        previous = content;
      }
      health.succeed();
      backoff.reset();
      await pause(intervalMilliseconds, signal);
    } catch (error) {
      health.fail(error);
      await backoff.wait(error, signal);
    }
  }
}
