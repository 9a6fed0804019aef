import { UserInfoService } from '@backstage/backend-plugin-api';
import {
  catalogConditions,
  createCatalogConditionalDecision,
} from '@backstage/plugin-catalog-backend/alpha';
import {
  AuthorizeResult,
  isReadPermission,
  isResourcePermission,
  PolicyDecision,
} from '@backstage/plugin-permission-common';
import {
  PermissionPolicy,
  PolicyQuery,
  PolicyQueryUser,
} from '@backstage/plugin-permission-node';
import {
  createScaffolderTaskConditionalDecision,
  scaffolderTaskConditions,
} from '@backstage/plugin-scaffolder-backend/alpha';
import {
  berthConditions,
  createBerthConditionalDecision,
} from '@berth/backstage-plugin-berth-backend';
import {
  ANNOTATION_ID,
  RESOURCE_TYPE_BERTH_RESOURCE,
  ResourceType,
} from '@berth/backstage-plugin-berth-common';

const PLATFORM = 'group:default/platform';
const READ_BY_ALL: ResourceType[] = [
  'nomad-autoscaler-pool',
  'nomad-node-pool',
  'kubernetes-node-pool',
  'nomad-csi-plugin',
];
const ALLOW = { result: AuthorizeResult.ALLOW } as const;
const DENY = { result: AuthorizeResult.DENY } as const;

/** Everyone reads pools and plugins, a team reads and changes what it owns, and the platform team all. */
export class DemoPolicy implements PermissionPolicy {
  constructor(
    private readonly options: { userInfo: UserInfoService; readOnly: boolean },
  ) {}

  async handle(
    { permission }: PolicyQuery,
    user?: PolicyQueryUser,
  ): Promise<PolicyDecision> {
    const reads = isReadPermission(permission);
    if (!user || (this.options.readOnly && !reads)) {
      return DENY;
    }
    const { userEntityRef, ownershipEntityRefs: claims } =
      await this.options.userInfo.getUserInfo(user.credentials);
    if (claims.includes(PLATFORM)) {
      return ALLOW;
    }

    if (isResourcePermission(permission, RESOURCE_TYPE_BERTH_RESOURCE)) {
      const isOwner = berthConditions.isOwner({ claims });
      return createBerthConditionalDecision(
        permission,
        reads
          ? {
              anyOf: [isOwner, berthConditions.hasType({ types: READ_BY_ALL })],
            }
          : isOwner,
      );
    }
    if (isResourcePermission(permission, 'catalog-entity') && reads) {
      return createCatalogConditionalDecision(permission, {
        anyOf: [
          {
            not: catalogConditions.hasAnnotation({ annotation: ANNOTATION_ID }),
          },
          catalogConditions.isEntityOwner({ claims }),
          ...READ_BY_ALL.map(value =>
            catalogConditions.hasSpec({ key: 'type', value }),
          ),
        ],
      });
    }
    // A task's log names what it made.
    if (isResourcePermission(permission, 'scaffolder-task')) {
      return createScaffolderTaskConditionalDecision(
        permission,
        scaffolderTaskConditions.isTaskOwner({ createdBy: [userEntityRef] }),
      );
    }
    return reads || permission.name.startsWith('scaffolder.') ? ALLOW : DENY;
  }
}
