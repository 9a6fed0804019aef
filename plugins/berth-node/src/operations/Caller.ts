import { ResourcePermission } from '@backstage/plugin-permission-common';

/**
 * What permission rules see of a resource, existing or proposed.
 *
 * @public
 */
export interface PermissionSubject {
  /** A resource type, or `nomad-job` for creating a Nomad service. */
  type: string;
  cluster: string;
  namespace?: string;
  owner: string;
}

/**
 * What a write needs of its caller. Whatever the policy says, the caller must also belong to the
 * subject's owner, or be one of `berth.ownership.admins`.
 *
 * @alpha
 */
export interface WriteRequirement {
  permission: ResourcePermission;
  subject: PermissionSubject;
  /** Further groups, to one of which the caller must belong. None means admins only. `purpose` ends "Only ... may". */
  membership?: { anyOf: string[]; purpose: string };
  /** Replaces the usual refusal, which names the owner and so shows that the resource exists. */
  refusal?: string;
}

/**
 * Whoever asks for an operation. Each `require` method throws a `NotAllowedError` unless they may.
 *
 * @alpha
 */
export interface Caller {
  /** A user's entity reference, or a service's subject. */
  readonly ref: string;
  /** Changing something that exists, which only its owner may. */
  require(requirement: WriteRequirement): Promise<void>;
  /**
   * Creating something in a namespace, which only its owner and its `writers` may.
   * `readNamespaceOwner` gives what the namespace says of itself, and is called only if that decides.
   */
  requireCreate(
    subject: PermissionSubject & { namespace: string },
    readNamespaceOwner?: () => Promise<string | undefined>,
  ): Promise<void>;
  /** Enough only for an operation that renders files: it checks no owner, and only a policy that denies outright stops it. */
  requirePermission(permission: ResourcePermission): Promise<void>;
  /** Whether the caller is an admin, or is or belongs to one of these. It asks no policy, so it can only narrow what a `require` method allowed. */
  belongsTo(anyOf: string[]): boolean;
  /** Whether the policy lets the caller read this. It allows no write, and is for what a check's message may tell. */
  mayRead(subject: PermissionSubject): Promise<boolean>;
}
