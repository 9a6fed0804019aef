import { createPermission } from '@backstage/plugin-permission-common';

/**
 * The resource type of Berth's permissions.
 *
 * @public
 */
export const RESOURCE_TYPE_BERTH_RESOURCE = 'berth-resource';

function resourcePermission(
  name: string,
  action?: 'read' | 'create' | 'update' | 'delete',
) {
  return createPermission({
    name,
    attributes: action ? { action } : {},
    resourceType: RESOURCE_TYPE_BERTH_RESOURCE,
  });
}

/**
 * Seeing a resource's state.
 *
 * @public
 */
export const berthResourceReadPermission = resourcePermission(
  'berth.resource.read',
  'read',
);

/**
 * Creating a resource. Conditions are evaluated against the proposed one.
 *
 * @public
 */
export const berthResourceCreatePermission = resourcePermission(
  'berth.resource.create',
  'create',
);

/**
 * Changing a resource.
 *
 * @public
 */
export const berthResourceUpdatePermission = resourcePermission(
  'berth.resource.update',
  'update',
);

/**
 * Removing a resource from its cluster.
 *
 * @public
 */
export const berthResourceDeletePermission = resourcePermission(
  'berth.resource.delete',
  'delete',
);

/**
 * Destroying the disk behind a volume. It has no action, so that a grant of `delete` on the resource type does not include it.
 *
 * @public
 */
export const berthVolumeDestroyPermission = resourcePermission(
  'berth.volume.destroy',
);

/**
 * All of Berth's permissions.
 *
 * @public
 */
export const berthPermissions = [
  berthResourceReadPermission,
  berthResourceCreatePermission,
  berthResourceUpdatePermission,
  berthResourceDeletePermission,
  berthVolumeDestroyPermission,
];
