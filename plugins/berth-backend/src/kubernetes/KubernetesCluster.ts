import { LoggerService } from '@backstage/backend-plugin-api';
import { ClusterStatus } from '@berth/backstage-plugin-berth-common';
import { Timing } from '../config/readBerthConfig';
import { KubernetesClusterConfig } from '../config/readKubernetesClusters';
import {
  InventorySource,
  Places,
  SourceSnapshot,
} from '../inventory/InventorySource';
import { Ownership } from '../ownership/Ownership';
import { KubernetesReads } from './KubernetesReads';
import { describePlacement } from './projects/describePlacement';
import { ClusterModel } from './resources/ClusterModel';
import { describeClaims } from './resources/describeClaims';
import { describeWorkloads } from './resources/describeWorkloads';
import { GraceClock } from './sync/GraceClock';

interface KubernetesClusterOptions {
  config: KubernetesClusterConfig;
  ownership: Ownership;
  timing: Timing;
  logger: LoggerService;
}

/** Follows a Kubernetes cluster. */
export class KubernetesCluster implements InventorySource {
  readonly name: string;
  private readonly reads: KubernetesReads;
  private readonly clock: GraceClock;
  private ready = false;

  constructor(private readonly options: KubernetesClusterOptions) {
    this.name = options.config.name;
    this.reads = new KubernetesReads(options);
    this.clock = new GraceClock(
      options.timing.grace,
      () => this.reads.claims.health.current,
    );
  }

  async run(options: { signal: AbortSignal; onChange(): void }): Promise<void> {
    const onChange = () => {
      this.ready ||= this.firstReadsAreOver();
      options.onChange();
    };
    await Promise.all([
      this.reads.run({ ...options, onChange }),
      this.clock.run(options),
    ]);
  }

  snapshot(): SourceSnapshot {
    const model = new ClusterModel(this.reads, {
      ...this.options,
      outlasted: this.clock.outlasted,
    });
    const placement = describePlacement(model);
    if (!this.ready) {
      return placement;
    }
    const { claims, workloads } = this.reads;
    const lists = [
      ['kubernetes-volume-claim', claims],
      ['tap-workload', workloads],
    ] as const;
    return {
      records: [
        ...describeClaims(model),
        ...describeWorkloads(model),
        ...placement.records,
      ],
      complete: [
        ...lists
          .filter(([, { health }]) => health.current)
          .map(([type]) => ({ cluster: this.name, type, namespace: '*' })),
        ...placement.complete,
      ],
    };
  }

  places(): Places {
    const { namespaces, storageClasses } = this.reads;
    return {
      namespaces: namespaces.items(),
      storageClasses: storageClasses.items(),
    };
  }

  status(): ClusterStatus {
    return {
      name: this.name,
      kind: 'kubernetes',
      writable: this.options.config.write !== undefined,
      ...this.reads.status(),
    };
  }

  // A claim shown before these are read would lose its owner or components for a moment.
  private firstReadsAreOver(): boolean {
    const { claims, namespaces, podParts, controllers, workloads } = this.reads;
    const identifying = [namespaces, podParts, workloads, ...controllers];
    if (!claims.health.current) {
      identifying.forEach(collection => collection.waitAgain());
      return false;
    }
    return identifying.every(collection => collection.settled);
  }
}
