import { LoggerService } from '@backstage/backend-plugin-api';
import { NotAllowedError, NotFoundError } from '@backstage/errors';
import { BerthConfig } from '../../config/readBerthConfig';
import { KubernetesClusterConfig } from '../../config/readKubernetesClusters';
import { KubernetesClient } from '../../kubernetes/KubernetesClient';
import { ClusterReader } from '../../kubernetes/write/ClusterReader';
import { ClusterWriter } from '../../kubernetes/write/ClusterWriter';
import { ClaimExpander } from '../../kubernetes/write/expansion/ClaimExpander';
import { ClaimObserver } from '../../kubernetes/write/expansion/ClaimObserver';
import { requireWritableNamespace } from '../requireWritableNamespace';

export interface KubernetesTarget {
  config: KubernetesClusterConfig;
  reader: ClusterReader;
  observer: ClaimObserver;
  /** These two are an operation's only ways to the write credential. They throw unless the config allows writes there. */
  writerFor(namespace: string): ClusterWriter;
  expanderFor(namespace: string): ClaimExpander;
}

/** The Kubernetes clusters that operations can name. */
export class KubernetesTargets {
  private readonly targets: KubernetesTarget[];

  constructor(config: BerthConfig, logger: LoggerService) {
    this.targets = config.kubernetes.map(cluster =>
      createTarget(cluster, config.timing.requestTimeout, logger),
    );
  }

  get(name: string): KubernetesTarget {
    const target = this.targets.find(({ config }) => config.name === name);
    if (!target) {
      throw new NotFoundError(
        `cluster: berth.kubernetes has no cluster named ${name}.`,
      );
    }
    return target;
  }
}

function createTarget(
  config: KubernetesClusterConfig,
  timeoutMilliseconds: number,
  logger: LoggerService,
): KubernetesTarget {
  const { name, endpoint, write } = config;
  const read = new KubernetesClient({ name, endpoint, timeoutMilliseconds });
  const writing = write && {
    ...write,
    client: new KubernetesClient({
      name,
      endpoint: { ...endpoint, token: write.token },
      timeoutMilliseconds,
    }),
  };
  const writer =
    writing &&
    new ClusterWriter({
      client: writing.client,
      token: writing.token,
      patienceMilliseconds: timeoutMilliseconds,
      logger: logger.child({ cluster: name }),
    });

  function allowedIn(namespace: string) {
    if (!writing || !writer) {
      throw new NotAllowedError(
        `Berth only reads ${name}. Use mode: render, or have a write credential configured.`,
      );
    }
    requireWritableNamespace(name, writing, namespace);
    return { writer, client: writing.client };
  }

  return {
    config,
    reader: new ClusterReader(read),
    observer: new ClaimObserver(read, config.offlineExpansionDrivers),
    writerFor: namespace => allowedIn(namespace).writer,
    expanderFor: namespace =>
      new ClaimExpander({ read, write: allowedIn(namespace).client }),
  };
}
