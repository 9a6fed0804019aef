import { Entity } from '@backstage/catalog-model';
import {
  ANNOTATION_CLUSTER,
  ANNOTATION_ID,
  ResourceType,
  VOLUME_TYPES,
} from '@berth/backstage-plugin-berth-common';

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
  return isResource(entity, ...VOLUME_TYPES);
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
 * Whether the entity is a directly delivered server or a Nomad service.
 *
 * @public
 */
export function isBerthServer(entity: Entity): boolean {
  return isResource(entity, 'kubernetes-server', 'nomad-service');
}

/**
 * Whether the entity is a restricted project.
 *
 * @public
 */
export function isBerthProject(entity: Entity): boolean {
  return isResource(entity, 'restricted-project');
}

const builtInFilters = [
  isBerthVolume,
  isBerthPool,
  isBerthCsiPlugin,
  isBerthNodePool,
  isBerthWorkload,
  isBerthServer,
  isBerthProject,
];

/**
 * Whether the entity comes from a source that a backend module adds to Berth, with a type that is not built in.
 *
 * @public
 */
export function isBerthModuleResource(entity: Entity): boolean {
  const { annotations = {} } = entity.metadata;
  return (
    isKind(entity, 'resource') &&
    ANNOTATION_CLUSTER in annotations &&
    ANNOTATION_ID in annotations &&
    !builtInFilters.some(filter => filter(entity))
  );
}

/**
 * Whether the entity is of any type that Berth provides.
 *
 * @public
 */
export function isBerthResource(entity: Entity): boolean {
  return [...builtInFilters, isBerthModuleResource].some(filter =>
    filter(entity),
  );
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
