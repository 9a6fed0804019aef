import {
  Entity,
  parseEntityRef,
  stringifyEntityRef,
} from '@backstage/catalog-model';
import { componentAnnotations } from '@berth/backstage-plugin-berth-common';
import { groupBy } from '../inventory/groupBy';
import { Consumer } from '../inventory/InventorySource';
import { compileGroupPattern } from './compileGroupPattern';

interface NomadLink {
  entityRef: string;
  namespace: string;
  job?: string;
  matchesGroup(group: string): boolean;
}

/** Which components point at which jobs and resources. Anyone can write these, so they grant nothing. */
export class ComponentIndex {
  private readonly nomadLinks: Map<string, NomadLink[]>;
  private readonly dependencies: Map<string, string[]>;

  constructor(components: Entity[]) {
    this.nomadLinks = groupBy(components.flatMap(readNomadLink), link =>
      linkKey(link.namespace, link.job),
    );
    this.dependencies = new Map(
      components.map(entity => [
        stringifyEntityRef(entity),
        readDependsOn(entity),
      ]),
    );
  }

  componentsOf(consumers: Consumer[]): string[] {
    const refs = consumers.flatMap(({ namespace, job, group }) =>
      [
        linkKey(namespace, job),
        linkKey(namespace),
        linkKey('*', job),
        linkKey('*'),
      ]
        .flatMap(key => this.nomadLinks.get(key) ?? [])
        .filter(link => link.matchesGroup(group))
        .map(link => link.entityRef),
    );
    return [...new Set(refs)].sort();
  }

  /** What the component lists in `spec.dependsOn`. */
  declaredDependencies(entityRef: string): string[] {
    return this.dependencies.get(entityRef) ?? [];
  }
}

function linkKey(namespace: string, job?: string): string {
  return JSON.stringify([namespace, job]);
}

// As the community Nomad plugin reads them: the job exactly, and the group as a pattern.
function readNomadLink(entity: Entity): NomadLink[] {
  const annotations = entity.metadata.annotations ?? {};
  const job = annotations[componentAnnotations.nomadJobId] || undefined;
  const group = annotations[componentAnnotations.nomadGroup];
  if (!job && !group) {
    return [];
  }
  return [
    {
      entityRef: stringifyEntityRef(entity),
      namespace: annotations[componentAnnotations.nomadNamespace] || 'default',
      job,
      matchesGroup: group ? compileGroupPattern(group) : () => true,
    },
  ];
}

function readDependsOn(entity: Entity): string[] {
  const dependsOn = entity.spec?.dependsOn;
  return (Array.isArray(dependsOn) ? dependsOn : []).flatMap(ref => {
    try {
      return stringifyEntityRef(
        parseEntityRef(String(ref), {
          defaultNamespace: entity.metadata.namespace,
        }),
      );
    } catch {
      return [];
    }
  });
}
