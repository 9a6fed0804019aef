import { LoggerService } from '@backstage/backend-plugin-api';
import { NotAllowedError, NotFoundError } from '@backstage/errors';
import { BerthConfig } from '../../config/readBerthConfig';
import { KubernetesClusterConfig } from '../../config/readKubernetesClusters';
import { KubernetesClient } from '../../kubernetes/KubernetesClient';
import { ClusterReader } from '../../kubernetes/write/ClusterReader';
import { ClusterWriter } from '../../kubernetes/write/ClusterWriter';
import { matchesPattern } from '../../ownership/matchesPattern';

export interface KubernetesTarget {
  config: KubernetesClusterConfig;
  reader: ClusterReader;
  /** The only way to the write credential. Throws unless the config allows writes there. */
  writerFor(namespace: string): ClusterWriter;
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
  const writer =
    write &&
    new ClusterWriter({
      client: new KubernetesClient({
        name,
        endpoint: { ...endpoint, token: write.token },
        timeoutMilliseconds,
      }),
      token: write.token,
      patienceMilliseconds: timeoutMilliseconds,
      logger: logger.child({ cluster: name }),
    });
  return {
    config,
    reader: new ClusterReader(
      new KubernetesClient({ name, endpoint, timeoutMilliseconds }),
    ),
    writerFor(namespace) {
      if (!writer) {
        throw new NotAllowedError(
          `Berth only reads ${name}. Use mode: render, or have a write credential configured.`,
        );
      }
      if (!write.namespaces.some(each => matchesPattern(each, namespace))) {
        throw new NotAllowedError(
          `Berth may not write to ${namespace}: write.namespaces of ${name} allows ${write.namespaces.join(', ') || 'none'}.`,
        );
      }
      return writer;
    },
  };
}
