import { LoggerService } from '@backstage/backend-plugin-api';
import { ClusterStatus } from '@berth/backstage-plugin-berth-common';
import { Timing } from '../config/readBerthConfig';
import { KubernetesClusterConfig } from '../config/readKubernetesClusters';
import { hasStatus } from '../connection/ClusterError';
import { combineStatuses } from '../inventory/combineStatuses';
import { ReadHealth } from '../inventory/ReadHealth';
import { PrometheusClient } from '../prometheus/PrometheusClient';
import { readClaimUsage } from '../prometheus/readClaimUsage';
import { attachments } from './collections/attachments';
import { claims } from './collections/claims';
import { claimWarnings } from './collections/claimWarnings';
import { controllers } from './collections/controllers';
import { namespaces } from './collections/namespaces';
import { pods } from './collections/pods';
import { storageClasses } from './collections/storageClasses';
import { workloads } from './collections/workloads';
import { KubernetesClient } from './KubernetesClient';
import { findControllerPods } from './resizers/findControllerPods';
import { reviewResizerRights } from './resizers/reviewResizerRights';
import { KubernetesCollection } from './sync/KubernetesCollection';
import { KubernetesCollectionSpec } from './sync/KubernetesCollectionSpec';
import { Poll } from './sync/Poll';

/** Everything that Berth reads for one cluster. Each read fails by itself. */
export class KubernetesReads {
  readonly namespaces;
  readonly claims;
  readonly pods;
  readonly controllers;
  readonly storageClasses;
  readonly attachments;
  readonly claimWarnings;
  readonly workloads;
  readonly deniedRights;
  readonly usage;
  private readonly collections: KubernetesCollection<unknown>[] = [];

  constructor(options: {
    config: KubernetesClusterConfig;
    timing: Timing;
    logger: LoggerService;
  }) {
    const { config, logger } = options;
    const { refreshInterval, requestTimeout: timeoutMilliseconds } =
      options.timing;
    const client = new KubernetesClient({ ...config, timeoutMilliseconds });
    const follow = <Item>(spec: KubernetesCollectionSpec<Item>) => {
      const collection = new KubernetesCollection(spec, {
        client,
        refreshInterval,
        logger,
      });
      this.collections.push(collection);
      return collection;
    };
    const poll = <Value>(
      subject: string,
      read: (signal: AbortSignal) => Promise<Value>,
    ) => new Poll(new ReadHealth(subject, logger), refreshInterval, read);

    this.namespaces = follow(namespaces);
    this.claims = follow(claims);
    this.pods = follow(pods);
    this.controllers = controllers.map(follow);
    this.storageClasses = follow(storageClasses);
    this.attachments = follow(attachments);
    this.claimWarnings = follow(claimWarnings);
    this.workloads = follow(workloads);
    this.deniedRights = poll("the resizers' rights", signal =>
      reviewResizerRights(client, this.controllerPods(), signal),
    );
    if (config.prometheusUrl) {
      const prometheus = new PrometheusClient({
        url: config.prometheusUrl,
        timeoutMilliseconds,
      });
      this.usage = poll("the claims' usage", signal =>
        readClaimUsage(prometheus, signal),
      );
    }
  }

  async run(options: { signal: AbortSignal; onChange(): void }): Promise<void> {
    await Promise.all(
      [...this.collections, this.deniedRights, this.usage].map(read =>
        read?.run(options),
      ),
    );
  }

  status(): Omit<ClusterStatus, 'name' | 'kind' | 'writable'> {
    const rights = new Set(
      this.collections.flatMap(collection =>
        collection.missingRights().map(({ right }) => right),
      ),
    );
    if (hasStatus(this.deniedRights.health.failure?.error, 403)) {
      rights.add('create subjectaccessreviews');
    }
    const status = combineStatuses(
      this.collections.map(({ health }) => health.status()),
      // A poll that works says nothing of whether the cluster answers.
      [this.deniedRights, this.usage].flatMap(
        poll => poll?.health.failure?.problem ?? [],
      ),
    );
    return {
      ...status,
      problems: [...new Set(status.problems)],
      missingRights: Array.from(rights, right => ({ right })),
    };
  }

  private controllerPods() {
    const candidates = this.pods.items().filter(pod => pod.csiController);
    return this.storageClasses
      .items()
      .flatMap(({ provisioner }) =>
        provisioner ? findControllerPods(provisioner, candidates) : [],
      );
  }
}
