import { LoggerService } from '@backstage/backend-plugin-api';
import { ClusterStatus } from '@berth/backstage-plugin-berth-common';
import { Timing } from '../config/readBerthConfig';
import { KubernetesClusterConfig } from '../config/readKubernetesClusters';
import { combineStatuses } from '../inventory/combineStatuses';
import { InventorySource, SourceSnapshot } from '../inventory/InventorySource';
import { Ownership } from '../ownership/Ownership';
import { namespaces } from './collections/namespaces';
import { KubernetesClient } from './KubernetesClient';
import { KubernetesCollection } from './sync/KubernetesCollection';

export interface KubernetesClusterOptions {
  config: KubernetesClusterConfig;
  ownership: Ownership;
  timing: Timing;
  logger: LoggerService;
}

/** Follows a Kubernetes cluster. */
export class KubernetesCluster implements InventorySource {
  readonly name: string;
  private readonly collections;

  constructor(private readonly options: KubernetesClusterOptions) {
    const { config, timing, logger } = options;
    const client = new KubernetesClient({
      ...config,
      timeoutMilliseconds: timing.requestTimeout,
    });
    const shared = { client, refreshInterval: timing.refreshInterval, logger };
    this.name = config.name;
    this.collections = {
      namespaces: new KubernetesCollection(namespaces, shared),
    };
  }

  async run(options: { signal: AbortSignal; onChange(): void }): Promise<void> {
    await Promise.all(
      Object.values(this.collections).map(collection =>
        collection.run(options),
      ),
    );
  }

  snapshot(): SourceSnapshot {
    return { records: [], complete: [] };
  }

  status(): ClusterStatus {
    const collections = Object.values(this.collections);
    return {
      name: this.name,
      kind: 'kubernetes',
      writable: this.options.config.write !== undefined,
      ...combineStatuses(collections.map(({ health }) => health.status())),
      missingRights: collections.flatMap(collection =>
        collection.missingRights(),
      ),
    };
  }
}
