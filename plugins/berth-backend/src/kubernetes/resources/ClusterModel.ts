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

  /**
   * The fields that every resource has. Whoever may edit an object can write its `berth/owner`,
   * so that counts only in a shared namespace, where nothing else tells the teams apart.
   */
  resource<Type extends ResourceType>(
    type: Type,
    {
      name,
      namespace,
      recordedOwner,
    }: { name: string; namespace: string; recordedOwner?: string },
    health: ReadHealth,
  ): Resource & { type: Type } {
    const identity = {
      type,
      cluster: this.options.config.name,
      namespace,
      id: name,
    };
    const isShared = Boolean(
      this.options.ownership.ruleFor(identity)?.writers.length,
    );
    return {
      ...identity,
      ...this.ownershipOf(namespace),
      ...(isShared && recordedOwner && { owner: recordedOwner }),
      entityRef: entityRefOf(identity),
      name,
      observedAt: health.lastGoodRead!,
      stale: !health.current,
      findings: [],
    };
  }
}
