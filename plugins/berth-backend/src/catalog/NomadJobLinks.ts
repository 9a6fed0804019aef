import { Entity, stringifyEntityRef } from '@backstage/catalog-model';
import { componentAnnotations } from '@berth/backstage-plugin-berth-common';
import { groupBy } from '../inventory/groupBy';
import { TaskGroup } from '../inventory/InventorySource';
import { compileGroupPattern } from './compileGroupPattern';

interface Link {
  entityRef: string;
  key: string;
  matchesGroup(group: string): boolean;
}

/** Components by the annotations of the community Nomad plugin: the job exactly, and the group as a pattern. */
export class NomadJobLinks {
  private readonly links: Map<string, Link[]>;

  constructor(components: Entity[]) {
    this.links = groupBy(components.flatMap(readLink), link => link.key);
  }

  match({ namespace, job, group }: TaskGroup): string[] {
    return [
      keyOf(namespace, job),
      keyOf(namespace),
      keyOf('*', job),
      keyOf('*'),
    ]
      .flatMap(key => this.links.get(key) ?? [])
      .filter(link => link.matchesGroup(group))
      .map(link => link.entityRef);
  }
}

function keyOf(namespace: string, job?: string): string {
  return JSON.stringify([namespace, job]);
}

function readLink(entity: Entity): Link[] {
  const annotations = entity.metadata.annotations ?? {};
  const job = annotations[componentAnnotations.nomadJobId] || undefined;
  const group = annotations[componentAnnotations.nomadGroup];
  if (!job && !group) {
    return [];
  }
  return [
    {
      entityRef: stringifyEntityRef(entity),
      key: keyOf(
        annotations[componentAnnotations.nomadNamespace] || 'default',
        job,
      ),
      matchesGroup: group ? compileGroupPattern(group) : () => true,
    },
  ];
}
