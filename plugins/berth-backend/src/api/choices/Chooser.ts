import { BackstageCredentials } from '@backstage/backend-plugin-api';
import { NotAllowedError } from '@backstage/errors';
import {
  berthResourceCreatePermission,
  berthResourceDeletePermission,
  berthResourceUpdatePermission,
} from '@berth/backstage-plugin-berth-common';
import { Access, ReadScope, Writer } from '../../access/Access';
import { PermissionSubject } from '../../access/resourceRef';
import { BerthConfig } from '../../config/readBerthConfig';
import { Inventory } from '../../inventory/Inventory';
import { matchesPattern } from '../../ownership/matchesPattern';

interface ChooserOptions {
  config: BerthConfig;
  inventory: Inventory;
  access: Access;
  scope: ReadScope;
  credentials: BackstageCredentials;
  mode?: 'apply' | 'render';
}

type Verb = 'create' | 'update' | 'delete';

/** What one caller may use, by the same floor and policy as the operations. */
export class Chooser {
  static async for(options: ChooserOptions): Promise<Chooser> {
    const { access, credentials } = options;
    const unlessRefused = (error: unknown) => {
      if (error instanceof NotAllowedError) {
        return undefined;
      }
      throw error;
    };
    const [create, update, remove] = await Promise.all(
      [
        berthResourceCreatePermission,
        berthResourceUpdatePermission,
        berthResourceDeletePermission,
      ].map(permission =>
        access.decide(permission, credentials).catch(unlessRefused),
      ),
    );
    return new Chooser(
      options,
      await access.identifyWriter(credentials).catch(unlessRefused),
      { create, update, delete: remove },
    );
  }

  private constructor(
    readonly options: ChooserOptions,
    private readonly writer: Writer | undefined,
    private readonly policy: Partial<Record<Verb, ReadScope>>,
  ) {}

  belongsTo(anyOf: string[]): boolean {
    const { writer } = this;
    return (
      writer !== undefined &&
      (writer.isAdmin || anyOf.some(ref => writer.memberships.includes(ref)))
    );
  }

  may(verb: Verb, subject: PermissionSubject): boolean {
    return (
      this.isWritable(subject) &&
      this.belongsTo([subject.owner]) &&
      Boolean(this.policy[verb]?.allows(subject))
    );
  }

  /** Whether the caller may create something of one of these types in a namespace, for any owner that they belong to. */
  mayCreateIn(
    place: { cluster: string; namespace: string },
    namespaceOwner: string | undefined,
    types: PermissionSubject['type'][],
  ): boolean {
    const { ownership } = this.options.config;
    const { owner } = ownership.resolve(place, namespaceOwner);
    const owners = [owner, ...(this.writer?.memberships ?? [])];
    return (
      this.belongsTo([owner, ...(ownership.ruleFor(place)?.writers ?? [])]) &&
      types.some(type =>
        owners.some(each =>
          this.may('create', { ...place, type, owner: each }),
        ),
      )
    );
  }

  isWritable({
    cluster,
    namespace,
  }: {
    cluster: string;
    namespace?: string;
  }): boolean {
    const { config, mode } = this.options;
    const write = [...config.nomad, ...config.kubernetes].find(
      ({ name }) => name === cluster,
    )?.write;
    return (
      mode === 'render' ||
      Boolean(
        write?.namespaces.some(
          pattern =>
            namespace === undefined || matchesPattern(pattern, namespace),
        ),
      )
    );
  }
}
