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
import { guardBindings } from './collections/guardBindings';
import { guardPolicies } from './collections/guardPolicies';
import { Namespace, namespaces } from './collections/namespaces';
import { nodes } from './collections/nodes';
import { Placement } from './collections/placementOf';
import { podParts } from './collections/podParts';
import { Pod } from './collections/pods';
import { quotas } from './collections/quotas';
import { storageClasses } from './collections/storageClasses';
import { workloads } from './collections/workloads';
import { KubernetesClient } from './KubernetesClient';
import { hasLabels } from './projects/hasLabels';
import { SelectorTrials } from './projects/SelectorTrials';
import { findControllerPods } from './resizers/findControllerPods';
import { reviewResizerRights } from './resizers/reviewResizerRights';
import { KubernetesCollection } from './sync/KubernetesCollection';
import { KubernetesCollectionSpec } from './sync/KubernetesCollectionSpec';
import { Poll } from './sync/Poll';
import { ClusterReader } from './write/ClusterReader';

/** Everything that Berth reads for one cluster. Each read fails by itself. */
export class KubernetesReads {
  readonly namespaces;
  readonly claims;
  readonly podParts;
  readonly controllers;
  readonly storageClasses;
  readonly attachments;
  readonly claimWarnings;
  readonly workloads;
  readonly nodes;
  readonly quotas;
  readonly guardPolicies;
  readonly guardBindings;
  readonly selectorTrials;
  readonly deniedRights;
  readonly usage;
  private readonly collections: KubernetesCollection<unknown>[] = [];

  constructor(
    private readonly options: {
      config: KubernetesClusterConfig;
      timing: Timing;
      logger: LoggerService;
    },
  ) {
    const { config, logger } = options;
    const { refreshInterval, requestTimeout: timeoutMilliseconds } =
      options.timing;
    const client = new KubernetesClient({ ...config, timeoutMilliseconds });
    const follow = <Item>(
      spec: KubernetesCollectionSpec<Item>,
      matters?: (item: Item) => boolean,
    ) => {
      const collection = new KubernetesCollection(spec, {
        client,
        refreshInterval,
        logger,
        matters,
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
    this.podParts = follow(podParts, ({ storage, placement }) =>
      Boolean(storage ?? (placement && this.isShown(placement))),
    );
    this.controllers = controllers.map(spec => follow(spec));
    this.storageClasses = follow(storageClasses);
    this.attachments = follow(attachments);
    this.claimWarnings = follow(claimWarnings);
    this.workloads = follow(workloads);
    this.nodes = follow(nodes);
    this.quotas = follow(quotas, quota => this.isRestricted(quota.namespace));
    this.guardPolicies = follow(guardPolicies);
    this.guardBindings = follow(guardBindings);
    this.selectorTrials = new SelectorTrials({
      ...options,
      namespaces: (): Namespace[] => this.namespaces.items(),
      readFlavour: () => new ClusterReader(client).flavour(),
    });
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
      [
        ...this.collections,
        this.selectorTrials,
        this.deniedRights,
        this.usage,
      ].map(read => read?.run(options)),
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

  /** The pods that mount a claim, or are part of a CSI driver's controller. */
  storagePods(): Pod[] {
    return this.podParts.items().flatMap(pod => pod.storage ?? []);
  }

  /** Whether a verdict rests on older data. What is refused is not stale but unknown. */
  placementIsStale(): boolean {
    return [
      this.namespaces,
      this.nodes,
      this.podParts,
      this.quotas,
      this.guardPolicies,
      this.guardBindings,
    ].some(read => read.health.failure && read.missingRights().length === 0);
  }

  private isRestricted(namespace: string): boolean {
    return this.namespaces.get(namespace)?.restriction !== undefined;
  }

  // Most pods of a cluster are on nobody's pool, and their comings and goings are no news.
  private isShown({ namespace, node }: Placement): boolean {
    const labels = this.nodes.get(node)?.labels;
    const selects = (selector?: Record<string, string>) =>
      selector !== undefined && hasLabels(labels, selector);
    return (
      this.isRestricted(namespace) ||
      this.options.config.nodePools.some(pool => selects(pool.selector)) ||
      this.namespaces.items().some(each => selects(each.restriction?.labels))
    );
  }

  private controllerPods() {
    const candidates = this.storagePods().filter(pod => pod.csiController);
    return this.storageClasses
      .items()
      .flatMap(({ provisioner }) =>
        provisioner ? findControllerPods(provisioner, candidates) : [],
      );
  }
}
