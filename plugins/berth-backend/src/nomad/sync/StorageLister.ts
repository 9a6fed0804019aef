import { LoggerService } from '@backstage/backend-plugin-api';
import { VolumeSnapshot } from '@berth/backstage-plugin-berth-common';
import {
  groupBy,
  Poller,
  ReadHealth,
  Table,
} from '@berth/backstage-plugin-berth-node';
import { listExternalVolumes, listSnapshots } from '../client/listStorage';
import { NomadClient } from '../client/NomadClient';
import { CsiPluginConfigs } from '../config/readCsiPlugins';
import { Collection } from './Collection';
import { CsiPlugin, CsiPluginDetail } from './collections/csiPlugins';
import { CsiVolume, CsiVolumeDetail } from './collections/csiVolumes';
import { listingsOf } from './csiDrivers';

/** These calls reach the cloud's own API, so they are made less often than Nomad's lists. */
const INTERVALS_BETWEEN_LISTINGS = 5;
/** A plugin that starts on many nodes changes many times in a row. */
const SHORTEST_INTERVAL_MILLISECONDS = 2000;

/** Each part is absent when the plugin cannot list it. After a failure, the last answer is kept. */
interface Listing {
  /** The external ids that were registered before the listing began, and that it lacks. */
  missing?: Set<string>;
  /** By the external id of their volume. */
  snapshots?: Map<string, VolumeSnapshot[]>;
}

export interface StorageListerOptions {
  client: NomadClient;
  refreshInterval: number;
  csiPlugins: CsiPluginConfigs;
  logger: LoggerService;
}

/** Asks each CSI plugin of a region what its storage really holds. Nomad has no watch for this. */
export class StorageLister {
  readonly poller: Poller;
  private listings = new Map<string, Listing>();
  private readonly health = new Map<string, ReadHealth>();
  // The listings again, split up so that one new snapshot concerns one volume.
  private readonly listed = new Table<{ disks: boolean; snapshots: boolean }>();
  private readonly disks = new Table<{
    missing?: true;
    snapshots?: VolumeSnapshot[];
  }>();

  constructor(
    private readonly region: {
      csiPlugins: Collection<CsiPlugin, CsiPluginDetail>;
      csiVolumes: Collection<CsiVolume, CsiVolumeDetail>;
    },
    private readonly options: StorageListerOptions,
  ) {
    const { refreshInterval, logger } = options;
    this.poller = new Poller({
      health: new ReadHealth('the storage of CSI plugins', logger),
      interval: refreshInterval * INTERVALS_BETWEEN_LISTINGS,
      shortestInterval: Math.min(
        refreshInterval,
        SHORTEST_INTERVAL_MILLISECONDS,
      ),
      read: signal => this.read(signal),
    });
  }

  /** What the storage says of a volume's disk. A part is undefined when it could not be listed. */
  find({ pluginId, externalId }: CsiVolume) {
    const listed = this.listed.get(pluginId);
    const disk = listed && this.disks.get(diskKey(pluginId, externalId));
    return {
      missing: listed?.disks ? Boolean(disk?.missing) : undefined,
      snapshots: listed?.snapshots ? (disk?.snapshots ?? []) : undefined,
    };
  }

  private async read(signal: AbortSignal): Promise<void> {
    const volumesByPlugin = groupBy(
      this.region.csiVolumes.entries.values().map(({ item }) => item),
      ({ pluginId }) => pluginId,
    );
    const listings = new Map<string, Listing>();
    for (const { item, detail } of this.region.csiPlugins.entries.values()) {
      const volumes = volumesByPlugin.get(item.id);
      if (detail && item.controllersHealthy > 0 && volumes) {
        const last = this.listings.get(item.id);
        const { missing = last?.missing, snapshots = last?.snapshots } =
          await this.list(item, detail, volumes, signal);
        if (missing || snapshots) {
          listings.set(item.id, { missing, snapshots });
        }
      }
    }
    this.publish(listings);
  }

  private publish(listings: Map<string, Listing>): void {
    const listed = new Map();
    const disks = new Map();
    listings.forEach(({ missing, snapshots }, pluginId) => {
      listed.set(pluginId, {
        disks: Boolean(missing),
        snapshots: Boolean(snapshots),
      });
      for (const id of [...(missing ?? []), ...(snapshots?.keys() ?? [])]) {
        disks.set(diskKey(pluginId, id), {
          missing: missing?.has(id) || undefined,
          snapshots: snapshots?.get(id),
        });
      }
    });
    this.listings = listings;
    this.listed.replace(listed);
    this.disks.replace(disks);
  }

  private async list(
    plugin: CsiPlugin,
    detail: CsiPluginDetail,
    volumes: CsiVolume[],
    signal: AbortSignal,
  ): Promise<Listing> {
    const { client, csiPlugins } = this.options;
    const pluginId = plugin.id;
    const config = csiPlugins.get(pluginId);
    const wanted = listingsOf(plugin, detail, config);
    // Nomad checks the right in the request's namespace, whichever that is.
    const request = {
      client,
      pluginId,
      namespace: volumes[0].namespace,
      signal,
    };
    const present = wanted.disks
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
      snapshots:
        wanted.snapshots === 'always'
          ? await this.attempt(`the snapshots of ${pluginId}`, () =>
              listSnapshots(request, config?.secrets),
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

function diskKey(pluginId: string, externalId: string): string {
  return JSON.stringify([pluginId, externalId]);
}
