import { Resource, ResourceType } from '@berth/backstage-plugin-berth-common';
import { KubernetesClusterConfig } from '../../config/readKubernetesClusters';
import { entityRefOf } from '../../inventory/entityRefOf';
import { ReadHealth } from '../../inventory/ReadHealth';
import { Ownership } from '../../ownership/Ownership';
import { KubernetesReads } from '../KubernetesReads';
import { Outlasted } from '../sync/GraceClock';
import { ConsoleLinks } from './ConsoleLinks';

/** A cluster's reads with what describing any of its resources needs. */
export class ClusterModel {
  readonly links: ConsoleLinks;
  private readonly namespaceOwners: Map<string, string | undefined>;

  constructor(
    readonly reads: KubernetesReads,
    readonly options: {
      config: KubernetesClusterConfig;
      ownership: Ownership;
      outlasted: Outlasted;
    },
  ) {
    this.links = new ConsoleLinks(options.config.ui);
    this.namespaceOwners = new Map(
      reads.namespaces.items().map(({ name, owner }) => [name, owner]),
    );
  }

  ownershipOf(namespace: string): { owner: string; system?: string } {
    const { config, ownership } = this.options;
    return ownership.resolve(
      { cluster: config.name, namespace },
      this.namespaceOwners.get(namespace),
    );
  }

  /** The fields that every resource has. Its own `berth/owner` does not count: whoever may edit it can write that. */
  resource<Type extends ResourceType>(
    type: Type,
    { name, namespace }: { name: string; namespace: string },
    health: ReadHealth,
  ): Resource & { type: Type } {
    const identity = {
      type,
      cluster: this.options.config.name,
      namespace,
      id: name,
    };
    return {
      ...identity,
      ...this.ownershipOf(namespace),
      entityRef: entityRefOf(identity),
      name,
      observedAt: health.lastGoodRead!,
      stale: !health.current,
      findings: [],
    };
  }
}
