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
  ResourcePermission,
} from '@backstage/plugin-permission-common';
import { createConditionAuthorizer } from '@backstage/plugin-permission-node';
import { berthResourceReadPermission } from '@berth/backstage-plugin-berth-common';
import { berthResourceRef, PermissionSubject } from './resourceRef';

/** Someone who asks for a write. */
export interface Writer {
  /** A user's entity reference, or a service's subject. */
  ref: string;
  credentials: BackstageCredentials;
  isAdmin: boolean;
  /** The user and their groups. */
  memberships: string[];
}

/** What a write needs of its caller. */
export interface WriteRequirements {
  permission: ResourcePermission;
  /** The existing resource, or the proposed one. */
  subject: PermissionSubject;
  /**
   * The floor, which holds whatever the policy says: the caller belongs to the subject's
   * owner, and to one of each of these. `purpose` ends the sentence "Only ... may".
   */
  memberships?: Array<{ anyOf: string[]; purpose: string }>;
}

export interface ReadScope {
  /** True when the policy put no condition on reading. */
  everything: boolean;
  allows(subject: PermissionSubject): boolean;
}

interface AccessOptions {
  auth: AuthService;
  userInfo: UserInfoService;
  permissions: PermissionsService;
  permissionsRegistry: PermissionsRegistryService;
  admins: string[];
  trustedServices: string[];
}

/** The one place that decides who may do what. */
export class Access {
  constructor(private readonly options: AccessOptions) {}

  async readScope(credentials: BackstageCredentials): Promise<ReadScope> {
    return this.decide(berthResourceReadPermission, credentials);
  }

  async identifyWriter(credentials: BackstageCredentials): Promise<Writer> {
    const { auth, userInfo, admins, trustedServices } = this.options;
    if (auth.isPrincipal(credentials, 'service')) {
      const ref = credentials.principal.subject;
      if (!trustedServices.includes(ref)) {
        throw new NotAllowedError(
          `The service ${ref} may not write. Add it to berth.trustedServices.`,
        );
      }
      return { ref, credentials, isAdmin: true, memberships: [] };
    }
    const user = await userInfo.getUserInfo(credentials);
    const memberships = [user.userEntityRef, ...user.ownershipEntityRefs].map(
      ref => ref.toLowerCase(),
    );
    const isAdmin = admins.some(admin => memberships.includes(admin));
    return { ref: user.userEntityRef, credentials, isAdmin, memberships };
  }

  async authorizeWrite(
    writer: Writer,
    requirements: WriteRequirements,
  ): Promise<void> {
    const { permission, subject, memberships = [] } = requirements;
    const floor = [
      { anyOf: [subject.owner], purpose: 'act for that owner' },
      ...memberships,
    ];
    const unmet = floor.find(
      ({ anyOf }) => !anyOf.some(ref => writer.memberships.includes(ref)),
    );
    if (unmet && !writer.isAdmin) {
      const who = unmet.anyOf.length
        ? `members of ${unmet.anyOf.join(' or ')}`
        : "Berth's admins";
      throw new NotAllowedError(`Only ${who} may ${unmet.purpose}.`);
    }
    if (!(await this.decide(permission, writer.credentials)).allows(subject)) {
      throw new NotAllowedError(
        `The permission policy denies ${permission.name} on this resource.`,
      );
    }
  }

  /** What the policy alone says. Throws when it denies outright. */
  async decide(
    permission: ResourcePermission,
    credentials: BackstageCredentials,
  ): Promise<ReadScope> {
    const { permissions, permissionsRegistry } = this.options;
    const [decision] = await permissions.authorizeConditional(
      [{ permission }],
      { credentials },
    );
    if (decision.result === AuthorizeResult.DENY) {
      throw new NotAllowedError(
        `The permission policy denies ${permission.name}.`,
      );
    }
    const authorize = createConditionAuthorizer(
      permissionsRegistry.getPermissionRuleset(berthResourceRef),
    );
    return {
      everything: decision.result === AuthorizeResult.ALLOW,
      allows: subject => authorize(decision, subject),
    };
  }
}
