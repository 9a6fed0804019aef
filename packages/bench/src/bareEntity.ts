import { Entity } from '@backstage/catalog-model';
import { DeferredEntity } from '@backstage/plugin-catalog-node';

/** The entity as the bare provider's own, so that Berth's provider leaves it alone. */
export function bareEntity(entity: Entity): DeferredEntity {
  const annotations = {
    ...entity.metadata.annotations,
    'backstage.io/managed-by-location': 'bare:memory',
    'backstage.io/managed-by-origin-location': 'bare:memory',
  };
  return {
    entity: { ...entity, metadata: { ...entity.metadata, annotations } },
    locationKey: 'bare:memory',
  };
}
