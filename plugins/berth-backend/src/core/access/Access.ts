import {
  AuthService,
  BackstageCredentials,
  PermissionsRegistryService,
  PermissionsService,
  UserInfoService,
} from '@backstage/backend-plugin-api';
import { NotAllowedError } from '@backstage/errors';
import {
  AuthorizeResult,
  createPermission,
  isPermission,
  ResourcePermission,
} from '@backstage/plugin-permission-common';
import { createConditionAuthorizer } from '@backstage/plugin-permission-node';
import {
  berthResourceReadPermission,
  berthVolumeDestroyPermission,
} from '@berth/backstage-plugin-berth-common';
import { CoreConfig } from '../readCoreConfig';
import { berthResourceRef } from './permissionRules';
import { Scope, WritePermissions } from './WritePermissions';

interface AccessOptions {
  auth: AuthService;
  userInfo: UserInfoService;
  permissions: PermissionsService;
  permissionsRegistry: PermissionsRegistryService;
  config: Pick<CoreConfig, 'ownership' | 'trustedServices'>;
}

/** Asks Backstage who a caller is, and what the permission policy allows them. */
export class Access {
  constructor(private readonly options: AccessOptions) {}

  /** Throws when the policy denies reading outright. */
  async readScope(credentials: BackstageCredentials): Promise<Scope> {
    const scope = await this.decide(berthResourceReadPermission, credentials);
    if (!scope) {
      throw new NotAllowedError(
        `The permission policy denies ${berthResourceReadPermission.name}.`,
      );
    }
    return scope;
  }

  /** Good for one request, since it keeps the policy's answers. */
  async writePermissions(
    credentials: BackstageCredentials,
  ): Promise<WritePermissions> {
    const { auth, userInfo, config } = this.options;
    const shared = {
      ownership: config.ownership,
      decide: async (permission: ResourcePermission) =>
        (await this.decide(permission, credentials)) ??
        (isPermission(permission, berthVolumeDestroyPermission)
          ? this.decideDestroyAsReleased(credentials)
          : undefined),
    };
    if (auth.isPrincipal(credentials, 'service')) {
      const ref = credentials.principal.subject;
      const role = config.trustedServices.includes(ref)
        ? 'admin'
        : 'untrusted-service';
      return new WritePermissions({ ...shared, ref, role, memberships: [] });
    }
    const { userEntityRef: ref, ownershipEntityRefs } =
      await userInfo.getUserInfo(credentials);
    const memberships = [ref, ...ownershipEntityRefs].map(each =>
      each.toLowerCase(),
    );
    const role = config.ownership.admins.some(admin =>
      memberships.includes(admin),
    )
      ? 'admin'
      : 'user';
    return new WritePermissions({ ...shared, ref, role, memberships });
  }

  /**
   * Destroying was released with the action `delete`, and an RBAC line that names it with that action
   * must still hold. Asked without a resource type, the RBAC plugin matches the name alone.
   */
  private async decideDestroyAsReleased(
    credentials: BackstageCredentials,
  ): Promise<Scope | undefined> {
    const attributes = { action: 'delete' } as const;
    const released = { ...berthVolumeDestroyPermission, attributes };
    const scope = await this.decide(released, credentials);
    if (!scope) {
      return undefined;
    }
    const permission = createPermission({ name: released.name, attributes });
    const [byName] = await this.options.permissions
      .authorize([{ permission }], { credentials })
      // Backstage throws if a policy answers this with a condition.
      .catch(() => []);
    return byName?.result === AuthorizeResult.ALLOW ? scope : undefined;
  }

  private async decide(
    permission: ResourcePermission,
    credentials: BackstageCredentials,
  ): Promise<Scope | undefined> {
    const { permissions, permissionsRegistry } = this.options;
    const [decision] = await permissions.authorizeConditional(
      [{ permission }],
      { credentials },
    );
    if (decision.result !== AuthorizeResult.CONDITIONAL) {
      return decision.result === AuthorizeResult.ALLOW
        ? { everything: true, allows: () => true }
        : undefined;
    }
    const authorize = createConditionAuthorizer(
      permissionsRegistry.getPermissionRuleset(berthResourceRef),
    );
    return {
      everything: false,
      allows: subject => authorize(decision, subject),
    };
  }
}
