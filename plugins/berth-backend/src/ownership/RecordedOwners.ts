import { LoggerService } from '@backstage/backend-plugin-api';
import { pause } from '../connection/pause';
import { ReadHealth } from '../inventory/ReadHealth';
import { VolumeAddress, VolumeRecords } from '../store/VolumeRecords';

const POLL_MILLISECONDS = 2000;

export interface RecordedVolume {
  owner: string;
  /** Berth made the disk, and gave it a unique name that is not for people. */
  created: boolean;
}

/** The owners that Berth recorded, in memory. Another replica may write them, so they are polled. */
export class RecordedOwners {
  private volumes = new Map<string, RecordedVolume>();
  private version?: string;

  constructor(private readonly records: VolumeRecords) {}

  /** A record speaks only for its own disk, and not for one that took its id later. */
  find(address: VolumeAddress, disk: string): RecordedVolume | undefined {
    return this.volumes.get(keyOf(address, disk));
  }

  /** Resolves to whether anything changed. */
  async refresh(): Promise<boolean> {
    const version = await this.records.activeVersion();
    if (version === this.version) {
      return false;
    }
    const active = await this.records.active();
    this.volumes = new Map(
      active.map(({ address, disk, owner, created }) => [
        keyOf(address, disk),
        { owner, created },
      ]),
    );
    this.version = version;
    return true;
  }

  async run(options: {
    signal: AbortSignal;
    logger: LoggerService;
    onChange(): void;
  }): Promise<void> {
    const { signal, logger, onChange } = options;
    const health = new ReadHealth('the owners of volumes', logger);
    while (!signal.aborted) {
      try {
        if (await this.refresh()) {
          onChange();
        }
        health.succeed();
      } catch (error) {
        health.fail(error);
      }
      await pause(POLL_MILLISECONDS, signal);
    }
  }
}

function keyOf(
  { cluster, region, namespace, id }: VolumeAddress,
  disk: string | undefined,
): string {
  return JSON.stringify([cluster, region, namespace, id, disk]);
}
