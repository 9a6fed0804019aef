import { LoggerService } from '@backstage/backend-plugin-api';
import { VolumeSnapshot } from '@berth/backstage-plugin-berth-common';
import { pause } from '../connection/pause';
import { ReadHealth } from '../inventory/ReadHealth';
import { CsiPlugin, CsiPluginDetail } from './collections/csiPlugins';
import { CsiVolume, CsiVolumeDetail } from './collections/csiVolumes';
import { listExternalVolumes, listSnapshots } from './listStorage';
import { NomadClient } from './NomadClient';
import { Entry } from './sync/CollectionReader';

/** These calls reach the cloud's own API, so they are made less often than Nomad's lists. */
const INTERVALS_BETWEEN_LISTINGS = 5;

/** Each part is absent when the plugin cannot list it. After a failure, the last answer stands. */
export interface StorageListing {
  /** The external ids that were registered before the listing began, and that it lacks. */
  missing?: Set<string>;
  /** By the external id of their volume. */
  snapshots?: Map<string, VolumeSnapshot[]>;
}

export interface StorageListerOptions {
  client: NomadClient;
  refreshInterval: number;
  csiSecrets: Map<string, Record<string, string>>;
  logger: LoggerService;
}

/** Asks each CSI plugin of a region what its storage really holds. Nomad has no watch for this. */
export class StorageLister {
  listings = new Map<string, StorageListing>();
  private readonly health = new Map<string, ReadHealth>();
  private wake = new AbortController();

  constructor(private readonly options: StorageListerOptions) {}

  refresh(): void {
    this.wake.abort();
  }

  async run(options: {
    signal: AbortSignal;
    plugins(): Entry<CsiPlugin, CsiPluginDetail>[];
    volumes(): Entry<CsiVolume, CsiVolumeDetail>[];
    onChange(): void;
  }): Promise<void> {
    const { signal } = options;
    const { refreshInterval } = this.options;
    while (!signal.aborted) {
      this.wake = new AbortController();
      const listings = new Map<string, StorageListing>();
      for (const { item, detail } of options.plugins()) {
        const volumes = options
          .volumes()
          .map(entry => entry.item)
          .filter(({ pluginId }) => pluginId === item.id);
        if (detail && item.controllersHealthy > 0 && volumes.length > 0) {
          const last = this.listings.get(item.id);
          const { missing = last?.missing, snapshots = last?.snapshots } =
            await this.list(item.id, detail, volumes, signal);
          listings.set(item.id, { missing, snapshots });
        }
      }
      this.listings = listings;
      options.onChange();
      await pause(
        refreshInterval * INTERVALS_BETWEEN_LISTINGS,
        AbortSignal.any([signal, this.wake.signal]),
      );
      // A plugin that starts on many nodes changes many times in a row.
      await pause(
        listings.size > 0 ? Math.min(refreshInterval, 2000) : 0,
        signal,
      );
    }
  }

  private async list(
    pluginId: string,
    plugin: CsiPluginDetail,
    volumes: CsiVolume[],
    signal: AbortSignal,
  ): Promise<StorageListing> {
    const { client, csiSecrets } = this.options;
    // Nomad checks the right in the request's namespace, whichever that is.
    const request = {
      client,
      pluginId,
      namespace: volumes[0].namespace,
      signal,
    };
    const present = plugin.listsVolumes
      ? await this.attempt(`the disks of ${pluginId}`, () =>
          listExternalVolumes(request),
        )
      : undefined;
    return {
      missing:
        present &&
        new Set(
          volumes
            .map(({ externalId }) => externalId)
            .filter(id => !present.has(id)),
        ),
      snapshots: plugin.listsSnapshots
        ? await this.attempt(`the snapshots of ${pluginId}`, () =>
            listSnapshots(request, csiSecrets.get(pluginId)),
          )
        : undefined,
    };
  }

  private async attempt<Result>(
    subject: string,
    read: () => Promise<Result>,
  ): Promise<Result | undefined> {
    const health =
      this.health.get(subject) ?? new ReadHealth(subject, this.options.logger);
    this.health.set(subject, health);
    try {
      const result = await read();
      health.succeed();
      return result;
    } catch (error) {
      health.fail(error);
      return undefined;
    }
  }
}
