import { Entity, stringifyEntityRef } from '@backstage/catalog-model';
import {
  ANNOTATION_NAMESPACE,
  ANNOTATION_REGION,
  CompleteScope,
} from '@berth/backstage-plugin-berth-common';

/** What the catalog already held when a snapshot arrived, and the inventory has not mentioned since. */
export class HeldEntities {
  private readonly entities: Map<string, Entity>;

  constructor(entities: Entity[]) {
    this.entities = new Map(
      entities.map(entity => [stringifyEntityRef(entity), entity]),
    );
  }

  /** Forgets the entity, and tells whether the catalog has it just so. Writing it again would reprocess it. */
  confirm(entity: Entity): boolean {
    const entityRef = stringifyEntityRef(entity);
    const held = this.entities.get(entityRef);
    this.entities.delete(entityRef);
    return held !== undefined && fingerprint(held) === fingerprint(entity);
  }

  /** Forgets and returns the references of those that `isGone` picks. */
  take(isGone: (place: Omit<CompleteScope, 'cluster'>) => boolean): string[] {
    const gone = [...this.entities]
      .filter(([, { metadata, spec }]) =>
        isGone({
          type: spec?.type as CompleteScope['type'],
          region: metadata.annotations?.[ANNOTATION_REGION],
          namespace: metadata.annotations?.[ANNOTATION_NAMESPACE],
        }),
      )
      .map(([entityRef]) => entityRef);
    gone.forEach(entityRef => this.entities.delete(entityRef));
    return gone;
  }
}

// What can differ between two entities of one name.
function fingerprint({ metadata, spec }: Entity): string {
  const links = metadata.links?.map(({ url, title }) => [url, title]);
  return JSON.stringify([
    metadata.title,
    metadata.description,
    links,
    spec?.owner,
    spec?.system,
    spec?.dependsOn,
    spec?.dependencyOf,
  ]);
}
