import { NotAllowedError } from '@backstage/errors';
import { ResourcePermission } from '@backstage/plugin-permission-common';
import {
  berthResourceCreatePermission,
  berthResourceReadPermission,
} from '@berth/backstage-plugin-berth-common';
import {
  hasStatus,
  Ownership,
  PermissionSubject,
  Place,
  WriteRequirement,
} from '@berth/backstage-plugin-berth-node';

/** What the policy allows one caller under one permission. */
export interface Scope {
  /** True when the policy set no condition. */
  everything: boolean;
  allows(subject: PermissionSubject): boolean;
}

interface WritePermissionsOptions {
  ref: string;
  role: 'user' | 'admin' | 'untrusted-service';
  /** The user and their groups. */
  memberships: string[];
  ownership: Ownership;
  /** Gives nothing when the policy denies outright. */
  decide(permission: ResourcePermission): Promise<Scope | undefined>;
}

/** Decides what one caller may write. Operations, forms and buttons all ask here. */
export class WritePermissions {
  readonly ref: string;
  readonly memberships: string[];
  private readonly scopes = new Map<string, Scope | undefined>();

  constructor(private readonly options: WritePermissionsOptions) {
    this.ref = options.ref;
    this.memberships = options.memberships;
  }

  belongsTo(anyOf: string[]): boolean {
    const { role, memberships } = this.options;
    return role === 'admin' || anyOf.some(ref => memberships.includes(ref));
  }

  async mayRead(subject: PermissionSubject): Promise<boolean> {
    await this.load(berthResourceReadPermission);
    const scope = this.scopes.get(berthResourceReadPermission.name);
    return scope?.allows(subject) ?? false;
  }

  refuseUntrustedService(): void {
    if (this.options.role === 'untrusted-service') {
      throw new NotAllowedError(
        `The service ${this.ref} may not write. Add it to berth.trustedServices.`,
      );
    }
  }

  async require(requirement: WriteRequirement): Promise<void> {
    await this.load(requirement.permission);
    const refusal = this.refusalOf(requirement);
    if (refusal) {
      throw new NotAllowedError(requirement.refusal ?? refusal);
    }
  }

  async requirePermission(permission: ResourcePermission): Promise<void> {
    await this.load(permission);
    if (!this.scopes.get(permission.name)) {
      throw new NotAllowedError(
        `The permission policy denies ${permission.name}.`,
      );
    }
  }

  async requireCreate(
    subject: PermissionSubject & { namespace: string },
    readNamespaceOwner: () => Promise<string | undefined> = async () =>
      undefined,
  ): Promise<void> {
    // First what needs no request to the cluster.
    await this.require({ permission: berthResourceCreatePermission, subject });
    const { ownership } = this.options;
    const rule = ownership.ruleFor(subject);
    let writers = rule?.writers ?? [];
    try {
      writers = this.writersOf(
        subject,
        rule?.owner ? undefined : await readNamespaceOwner(),
      );
    } catch (error) {
      // The default owner must not stand in for one that Berth may not read.
      if (!hasStatus(error, 403)) {
        throw error;
      }
    }
    if (!this.belongsTo(writers)) {
      throw new NotAllowedError(
        `Only the owner of the namespace ${subject.namespace} and its writers may create in it.`,
      );
    }
  }

  /** Asks the policy, so that `allows` and `allowsCreate` can answer for these permissions. */
  async load(...permissions: ResourcePermission[]): Promise<void> {
    await Promise.all(
      permissions
        .filter(({ name }) => !this.scopes.has(name))
        .map(async permission =>
          this.scopes.set(
            permission.name,
            await this.options.decide(permission),
          ),
        ),
    );
  }

  allows(requirement: WriteRequirement): boolean {
    return this.refusalOf(requirement) === undefined;
  }

  /** Whether `requireCreate` would pass for some owner that the caller belongs to. */
  allowsCreate(type: string, place: Place, namespaceOwner?: string): boolean {
    const writers = this.writersOf(place, namespaceOwner);
    return (
      this.belongsTo(writers) &&
      [writers[0], ...this.options.memberships].some(owner =>
        this.allows({
          permission: berthResourceCreatePermission,
          subject: { ...place, type, owner },
        }),
      )
    );
  }

  /** The namespace's owner first. */
  private writersOf(
    place: Place,
    namespaceOwner: string | undefined,
  ): string[] {
    const { ownership } = this.options;
    return [
      ownership.resolve(place, namespaceOwner).owner,
      ...(ownership.ruleFor(place)?.writers ?? []),
    ];
  }

  private refusalOf({
    permission,
    subject,
    membership,
  }: WriteRequirement): string | undefined {
    const unmet = [
      { anyOf: [subject.owner], purpose: 'act for that owner' },
      membership,
    ].find(needed => needed && !this.belongsTo(needed.anyOf));
    if (unmet) {
      const who = unmet.anyOf.length
        ? `members of ${unmet.anyOf.join(' or ')}`
        : "Berth's admins";
      return `Only ${who} may ${unmet.purpose}.`;
    }
    const scope = this.scopes.get(permission.name);
    if (!scope) {
      return `The permission policy denies ${permission.name}.`;
    }
    return scope.allows(subject)
      ? undefined
      : `The permission policy denies ${permission.name} on this resource.`;
  }
}
