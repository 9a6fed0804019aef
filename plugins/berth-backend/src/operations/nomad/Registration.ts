import {
  InputError,
  NotAllowedError,
  ServiceUnavailableError,
} from '@backstage/errors';
import { hashOf } from '../../store/hashOf';
import {
  LONGEST_REQUEST_MILLISECONDS,
  StoredRecord,
  VolumeAddress,
  VolumeRecord,
  VolumeRecords,
} from '../../store/VolumeRecords';
import { Check } from '../runChecks';
import { verdict } from './volumeChecks';

/** What Nomad has at an address. */
interface Occupant {
  disk: string;
  name: string;
  createIndex?: number;
  /** In milliseconds since 1970. */
  createdAt?: number;
}

/**
 * Putting a volume at an address, so that a crash at any point leaves what a repeat completes:
 * first a pending record, then the request to Nomad, and then the record becomes active.
 */
export class Registration {
  static async open(options: {
    records: VolumeRecords;
    address: VolumeAddress;
    /** The input, whose JSON tells a repeat from another request. */
    request: object;
    findOccupant(): Promise<Occupant | undefined>;
  }): Promise<Registration> {
    return new Registration(
      options,
      await options.records.holding(options.address),
      await options.findOccupant(),
    );
  }

  /** The record of an earlier run of this very request, if that is unfinished or its volume stands. */
  readonly earlier?: StoredRecord;

  private constructor(
    private readonly options: Parameters<typeof Registration.open>[0],
    private readonly held: StoredRecord | undefined,
    readonly occupant: Occupant | undefined,
  ) {
    const fits =
      held &&
      (occupant ? isRecordOf(held, occupant) : held.state === 'pending');
    this.earlier =
      fits && held.request === hashOf(JSON.stringify(options.request))
        ? held
        : undefined;
  }

  // Nomad itself would silently overwrite a CSI volume, and make a second host volume.
  vacancyCheck(): Check {
    const { id } = this.options.address;
    const isUnfinishedCreate =
      this.held?.state === 'pending' && !this.held.disk;
    return verdict(
      'id',
      this.earlier ? `${id} is this request's own.` : `${id} is free.`,
      !this.earlier &&
        this.occupant && {
          failure: 'conflict',
          message: `A volume ${id} exists in this namespace. Choose another id.`,
        },
      !this.earlier &&
        isUnfinishedCreate && {
          failure: 'conflict',
          message: `A create of ${id} with other input was cut short, and may have made a disk. Run that again to finish it, or delete ${id} to give it up.`,
        },
    );
  }

  /** Resolves to whether anything was left to do. */
  async complete(
    fresh: Pick<VolumeRecord, 'owner' | 'created' | 'spec' | 'disk'>,
    send: () => Promise<unknown>,
  ): Promise<boolean> {
    const { records, findOccupant } = this.options;
    if (this.earlier?.state === 'active') {
      return false;
    }
    const record = { ...(this.earlier ?? (await this.begin(fresh))) };
    if (!this.occupant) {
      record.attemptedAt = Date.now();
      await records.update(record);
      await send().catch(async error => {
        // A refusal proves nothing about what an earlier attempt made.
        if (
          !this.earlier &&
          (error instanceof InputError || error instanceof NotAllowedError)
        ) {
          await records.delete(record);
        }
        throw error;
      });
    }
    const occupant = await findOccupant();
    if (!occupant || !isRecordOf(record, occupant)) {
      throw new ServiceUnavailableError(
        'Nomad accepted the volume but does not show it. Run this again to finish.',
      );
    }
    await records.update({
      ...record,
      state: 'active',
      disk: occupant.disk,
      createIndex: occupant.createIndex,
    });
    return true;
  }

  private async begin(
    fresh: Pick<VolumeRecord, 'owner' | 'created' | 'spec' | 'disk'>,
  ): Promise<StoredRecord> {
    const { records, address, request } = this.options;
    if (this.held) {
      // Its volume was removed outside Berth, and the disk may live on; or it was never registered.
      await (this.held.state === 'active'
        ? records.update({ ...this.held, state: 'deregistered' })
        : records.delete(this.held));
    }
    return records.insert({
      ...fresh,
      state: 'pending',
      address,
      request: hashOf(JSON.stringify(request)),
    });
  }
}

function isRecordOf(
  { disk, spec, attemptedAt = 0 }: VolumeRecord,
  occupant: Occupant,
): boolean {
  if (disk) {
    return disk === occupant.disk;
  }
  // A CSI volume has the random name that Berth gave it. A host volume has only its time.
  return spec
    ? spec.name === occupant.name
    : Math.abs((occupant.createdAt ?? 0) - attemptedAt) <
        LONGEST_REQUEST_MILLISECONDS;
}
