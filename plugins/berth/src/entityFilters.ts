import { Entity } from '@backstage/catalog-model';
import { ResourceType } from '@berth/backstage-plugin-berth-common';
import { volumeTypes } from './volumeTypes';

function isKind(entity: Entity, ...kinds: string[]): boolean {
  return kinds.includes(entity.kind.toLocaleLowerCase('en-US'));
}

function isResource(entity: Entity, ...types: ResourceType[]): boolean {
  return (
    isKind(entity, 'resource') && types.some(type => type === entity.spec?.type)
  );
}

/**
 * Whether the entity is a Nomad volume or a Kubernetes claim.
 *
 * @public
 */
export function isBerthVolume(entity: Entity): boolean {
  return isResource(entity, ...volumeTypes);
}

/**
 * Whether the entity is a pool of the Nomad autoscaler.
 *
 * @public
 */
export function isBerthPool(entity: Entity): boolean {
  return isResource(entity, 'nomad-autoscaler-pool');
}

/**
 * Whether the entity is a CSI plugin in Nomad.
 *
 * @public
 */
export function isBerthCsiPlugin(entity: Entity): boolean {
  return isResource(entity, 'nomad-csi-plugin');
}

/**
 * Whether the entity is a Nomad or Kubernetes node pool.
 *
 * @public
 */
export function isBerthNodePool(entity: Entity): boolean {
  return isResource(entity, 'nomad-node-pool', 'kubernetes-node-pool');
}

/**
 * Whether the entity is a TAP workload.
 *
 * @public
 */
export function isBerthWorkload(entity: Entity): boolean {
  return isResource(entity, 'tap-workload');
}

/**
 * Whether the entity is a restricted project.
 *
 * @public
 */
export function isBerthProject(entity: Entity): boolean {
  return isResource(entity, 'restricted-project');
}

/**
 * Whether the entity can use volumes and pools: any component, since `dependsOn` needs no annotation.
 *
 * @public
 */
export function isBerthStorageAvailable(entity: Entity): boolean {
  return isKind(entity, 'component');
}

/**
 * Whether volumes can be summed up for the entity: a group or a system.
 *
 * @public
 */
export function isBerthStorageSummaryAvailable(entity: Entity): boolean {
  return isKind(entity, 'group', 'system');
}
