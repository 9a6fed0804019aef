import {
  Entity,
  parseEntityRef,
  stringifyEntityRef,
} from '@backstage/catalog-model';
import { groupBy } from '../inventory/groupBy';
import { Consumer } from '../inventory/InventorySource';
import { KubernetesLinks } from './KubernetesLinks';
import { NomadJobLinks } from './NomadJobLinks';

/** Which components point at which jobs, pods and resources. Anyone can write these, so they grant nothing. */
export class ComponentIndex {
  private readonly nomad: NomadJobLinks;
  private readonly kubernetes: KubernetesLinks;
  private readonly dependencies: Map<string, string[]>;
  private readonly bySystem: Map<string, Entity[]>;

  constructor(components: Entity[]) {
    this.nomad = new NomadJobLinks(components);
    this.kubernetes = new KubernetesLinks(components);
    this.dependencies = new Map(
      components.map(entity => [
        stringifyEntityRef(entity),
        refsIn(entity, 'dependsOn'),
      ]),
    );
    this.bySystem = groupBy(components, entity =>
      refsIn(entity, 'system', 'system'),
    );
  }

  componentsOf(consumers: Consumer[]): string[] {
    const refs = consumers.flatMap(consumer =>
      'job' in consumer
        ? this.nomad.match(consumer)
        : this.kubernetes.match(consumer),
    );
    return [...new Set(refs)].sort();
  }

  /** What the component lists in `spec.dependsOn`. */
  declaredDependencies(entityRef: string): string[] {
    return this.dependencies.get(entityRef) ?? [];
  }

  partsOf(systemRef: string): string[] {
    return (this.bySystem.get(systemRef) ?? []).map(stringifyEntityRef);
  }
}

function refsIn(entity: Entity, field: string, defaultKind?: string): string[] {
  return [entity.spec?.[field] ?? []].flat().flatMap(ref => {
    try {
      return stringifyEntityRef(
        parseEntityRef(String(ref), {
          defaultKind,
          defaultNamespace: entity.metadata.namespace,
        }),
      );
    } catch {
      return [];
    }
  });
}
