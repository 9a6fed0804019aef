import { InputError, NotAllowedError, NotFoundError } from '@backstage/errors';
import { ResourcePermission } from '@backstage/plugin-permission-common';
import { berthResourceUpdatePermission } from '@berth/backstage-plugin-berth-common';
import { entityRefOf } from '../../inventory/entityRefOf';
import { diskOf, isUuid } from '../../nomad/diskOf';
import {
  FoundCsiVolume,
  FoundHostVolume,
} from '../../nomad/write/RegionReader';
import {
  StoredRecord,
  VolumeAddress,
  VolumeRecords,
} from '../../store/VolumeRecords';
import { OperationContext } from '../Operation';
import { NomadTarget } from './NomadTargets';

export const RESOURCE_TYPES = {
  csi: 'nomad-csi-volume',
  host: 'nomad-host-volume',
} as const;

export interface OwnedVolume<Volume = FoundCsiVolume | FoundHostVolume> {
  volume: Volume;
  address: VolumeAddress;
  disk: string;
  entityRef: string;
  owner: string;
  /** Berth's record of this very disk at this address. */
  record?: StoredRecord;
}

/** Finds volumes as they are now, with their owners by the same rules as the inventory. */
export class OwnedVolumes {
  readonly records: VolumeRecords;

  constructor(
    private readonly target: NomadTarget,
    private readonly context: OperationContext,
  ) {
    this.records = new VolumeRecords(context.database);
  }

  /** A CSI volume by its id, or else a dynamic host volume by its UUID. */
  async find(
    id: string,
    namespace = this.target.place.namespace,
  ): Promise<OwnedVolume | undefined> {
    const { reader } = this.target;
    const volume =
      (await reader.findCsiVolume(namespace, id)) ??
      (isUuid(id) ? await reader.findHostVolume(namespace, id) : undefined);
    if (!volume) {
      return undefined;
    }
    const place = { ...this.target.place, namespace };
    const address = {
      ...place,
      type: volume.type,
      id: volume.type === 'csi' ? volume.id : volume.name,
    };
    const disk = volume.type === 'csi' ? diskOf(place, volume) : volume.id;
    const held = await this.records.holding(address);
    // A create that was cut short knows its disk only by the unique name that it gave it.
    const isOurs =
      held?.disk === disk ||
      (held?.state === 'pending' &&
        held.created &&
        held.spec?.name === volume.name);
    const record = isOurs ? held : undefined;
    const entityRef = entityRefOf({
      ...place,
      type: RESOURCE_TYPES[volume.type],
      id: volume.id,
    });
    return {
      volume,
      address,
      disk,
      entityRef,
      record,
      owner: record?.owner ?? (await this.namespaceOwner(namespace)),
    };
  }

  /** The CSI volume of this id, if the caller may change it. */
  async findCsiToChange(id: string): Promise<OwnedVolume<FoundCsiVolume>> {
    const found = await this.find(id);
    await this.authorize(berthResourceUpdatePermission, id, found);
    if (!found) {
      throw this.notFound(id);
    }
    const { volume } = found;
    if (volume.type !== 'csi') {
      throw new InputError(
        `id: ${volume.name} is a host volume, and Nomad can do this only with a CSI volume.`,
      );
    }
    return { ...found, volume };
  }

  /** Where there is no volume, the namespace's owner passes. So a stranger cannot tell whether there is one. */
  async authorize(
    permission: ResourcePermission,
    id: string,
    owned:
      | {
          address: Omit<VolumeAddress, 'namespace'> & { namespace?: string };
          owner: string;
        }
      | undefined,
  ): Promise<void> {
    const { place } = this.target;
    const subject = owned
      ? {
          ...owned.address,
          type: RESOURCE_TYPES[owned.address.type],
          owner: owned.owner,
        }
      : {
          ...place,
          type: RESOURCE_TYPES.csi,
          owner: await this.namespaceOwner(place.namespace),
        };
    await this.context.authorize({ permission, subject }).catch(error => {
      throw error instanceof NotAllowedError
        ? new NotAllowedError(
            `Only the owner of ${id}, with the permission ${permission.name}, may do this.`,
          )
        : error;
    });
  }

  notFound(id: string): Error {
    const { namespace } = this.target.place;
    return new NotFoundError(
      `id: the namespace ${namespace} has no volume ${id}. For a host volume, give its UUID.`,
    );
  }

  private async namespaceOwner(namespace: string): Promise<string> {
    const { place, reader } = this.target;
    return this.context.config.ownership.resolve(
      { ...place, namespace },
      (await reader.findNamespace(namespace))?.owner,
    ).owner;
  }
}
