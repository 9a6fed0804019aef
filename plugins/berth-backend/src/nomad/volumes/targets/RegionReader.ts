import { hasStatus } from '@berth/backstage-plugin-berth-node';
import { NomadClient } from '../../client/NomadClient';
import { NomadRelease, readRelease } from '../../client/readRelease';
import { CsiPluginConfigs } from '../../config/readCsiPlugins';
import { allocations } from '../../sync/collections/allocations';
import { CsiPluginDetail, csiPlugins } from '../../sync/collections/csiPlugins';
import {
  CsiVolume,
  CsiVolumeDetail,
  csiVolumes,
} from '../../sync/collections/csiVolumes';
import {
  HostVolume,
  HostVolumeDetail,
  hostVolumes,
} from '../../sync/collections/hostVolumes';
import { Job, JobDetail, jobs } from '../../sync/collections/jobs';
import { namespaces } from '../../sync/collections/namespaces';
import { nodes } from '../../sync/collections/nodes';
import {
  CollectionSpec,
  Listed,
  NO_SUCH_NAME,
} from '../../sync/CollectionSpec';
import { Listings, listingsOf } from '../../sync/csiDrivers';
import { forEachConcurrently } from '../../sync/forEachConcurrently';
import { PluginFacts } from '../rules/facts';
import { fromWireVolume, VolumeSpec, WireVolume } from '../spec/VolumeSpec';

export interface FoundCsiVolume extends CsiVolume, CsiVolumeDetail {
  type: 'csi';
  shown: Omit<VolumeSpec, 'mountFlags'>;
  hasMountFlags: boolean;
  createIndex: number;
}

export interface FoundHostVolume extends HostVolume, HostVolumeDetail {
  type: 'host';
  /** The allocations that have not finished. */
  holders: number;
}

export type FoundPlugin = PluginFacts &
  Omit<CsiPluginDetail, 'controllers' | 'listsVolumes' | 'listsSnapshots'> & {
    provider?: string;
    lists: Listings;
  };

/** Reads a region as it is now, for a write. The inventory may lag behind, and a refused read must stop the write. */
export class RegionReader {
  // A write goes on when its caller hangs up, so that it is not left half done.
  readonly signal = new AbortController().signal;

  private released?: Promise<NomadRelease>;

  constructor(
    readonly client: NomadClient,
    private readonly pluginConfigs: CsiPluginConfigs,
  ) {}

  /** It only explains a refusal ahead of time, so a read that fails does not stop the write. */
  release(): Promise<NomadRelease> {
    this.released ??= readRelease(this.client, this.signal).catch(() => ({}));
    return this.released;
  }

  async findNamespace(name: string) {
    const wire = await this.find(namespaces, name);
    return wire && namespaces.toItem(wire as never);
  }

  async findCsiVolume(
    namespace: string,
    id: string,
  ): Promise<FoundCsiVolume | undefined> {
    const wire = await this.find<WireVolume & { CreateIndex: number }>(
      csiVolumes,
      id,
      namespace,
    );
    return (
      wire && {
        ...describe(csiVolumes, wire),
        type: 'csi',
        shown: fromWireVolume(wire),
        hasMountFlags: Boolean(wire.MountOptions?.MountFlags?.length),
        createIndex: wire.CreateIndex,
      }
    );
  }

  async findHostVolume(
    namespace: string,
    id: string,
  ): Promise<FoundHostVolume | undefined> {
    const wire = await this.find<{
      Allocations: Array<{ ClientStatus: string }> | null;
    }>(hostVolumes, id, namespace);
    const holders = wire?.Allocations?.filter(
      ({ ClientStatus }) =>
        !['complete', 'failed', 'lost'].includes(ClientStatus),
    );
    return (
      wire && {
        ...describe(hostVolumes, wire),
        type: 'host',
        holders: holders?.length ?? 0,
      }
    );
  }

  async hostVolumesNamed(
    namespace: string,
    name: string,
  ): Promise<HostVolume[]> {
    // Without the right to read, this request fails, whereas the list would just be empty.
    await this.find(hostVolumes, NO_SUCH_NAME, namespace);
    return (await this.list(hostVolumes, { namespace })).filter(
      volume => volume.name === name,
    );
  }

  /** The CSI volumes of every namespace. */
  csiVolumes(): Promise<CsiVolume[]> {
    return this.list(csiVolumes);
  }

  nodes() {
    return this.list(nodes);
  }

  /** The nodes that have a host volume plugin. */
  nodesWith(pluginId: string) {
    return this.list(nodes, {
      filter: `${JSON.stringify(`plugins.host_volume.${pluginId}.version`)} in Attributes`,
    });
  }

  async pluginIds(): Promise<string[]> {
    return (await this.list(csiPlugins)).map(({ id }) => id);
  }

  async findPlugin(id: string): Promise<FoundPlugin | undefined> {
    const wire = await this.find(csiPlugins, id);
    if (!wire) {
      return undefined;
    }
    const plugin = describe(csiPlugins, wire);
    const all = await this.nodes();
    const controllers = plugin.controllers.map(
      async ({ nodeId, allocationId }) => {
        // The plugin's own reply has the allocations of one namespace, and before Nomad 1.8 never of all.
        const allocation = (
          await this.list(allocations, { prefix: allocationId })
        ).find(each => each.id === allocationId);
        // A controller whose job is hidden counts as a job of its own, which errs towards refusing.
        return {
          namespace: allocation?.namespace ?? '',
          job: allocation?.job ?? allocationId,
          datacenter:
            all.find(node => node.id === nodeId)?.datacenter ?? nodeId,
        };
      },
    );
    return {
      ...plugin,
      controllers: await Promise.all(controllers),
      exactTopology: (await this.release()).exactTopology,
      lists: listingsOf(plugin, plugin, this.pluginConfigs.get(id)),
    };
  }

  /** A job comes without its detail if Nomad's API cannot address its id. */
  async jobs(namespace: string): Promise<Array<Job & Partial<JobDetail>>> {
    const found: Array<Job & Partial<JobDetail>> = [];
    await forEachConcurrently(
      await this.list(jobs, { namespace }),
      async job => {
        const wire = jobs.isAddressable?.(job.id)
          ? await this.find(jobs, job.id, namespace)
          : undefined;
        found.push(wire ? describe(jobs, wire) : job);
      },
    );
    return found;
  }

  findJob<Wire>(namespace: string, id: string): Promise<Wire | undefined> {
    return this.find<Wire>(jobs, id, namespace);
  }

  /** Whether a job has an allocation that has not finished. */
  async hasAllocations(namespace: string, job: string): Promise<boolean> {
    const filter = `${allocations.list.query?.filter} and JobID == ${JSON.stringify(job)}`;
    return (await this.list(allocations, { namespace, filter })).length > 0;
  }

  private async list<Item extends Listed>(
    spec: CollectionSpec<Item, unknown>,
    query = {},
  ): Promise<Item[]> {
    const { stubs } = await this.client.list<never>(
      { ...spec.list, query: { ...spec.list.query, ...query } },
      this.signal,
    );
    return stubs.map(stub => spec.toItem(stub));
  }

  private async find<Wire = object>(
    spec: { detailPath?: string },
    id: string,
    namespace?: string,
  ): Promise<Wire | undefined> {
    try {
      return await this.client.get<Wire>(
        {
          path: `${spec.detailPath}/${encodeURIComponent(id)}`,
          query: { namespace },
        },
        this.signal,
      );
    } catch (error) {
      if (hasStatus(error, 404)) {
        return undefined;
      }
      throw error;
    }
  }
}

// A detail has every field of its stub, so both allow-lists apply to it.
function describe<Item extends Listed, Detail>(
  spec: CollectionSpec<Item, Detail>,
  wire: object,
): Item & Detail {
  return {
    ...spec.toItem(wire as never),
    ...(spec.toDetail?.(wire as never) as Detail),
  };
}
