import { createPermissionResourceRef } from '@backstage/plugin-permission-node';
import {
  RESOURCE_TYPE_BERTH_RESOURCE,
  ResourceType,
} from '@berth/backstage-plugin-berth-common';

/**
 * What permission rules see of a resource, existing or proposed.
 *
 * @public
 */
export interface PermissionSubject {
  /** A job is no entity of Berth's, but can be created. */
  type: ResourceType | 'nomad-job';
  cluster: string;
  namespace?: string;
  owner: string;
}

/**
 * A rule as a query. Berth itself applies rules to each resource, in memory.
 *
 * @public
 */
export interface PermissionQuery {
  field: keyof PermissionSubject;
  values: string[];
}

export const berthResourceRef = createPermissionResourceRef<
  PermissionSubject,
  PermissionQuery
>().with({
  pluginId: 'berth',
  resourceType: RESOURCE_TYPE_BERTH_RESOURCE,
});
