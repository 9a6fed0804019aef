import { InputError, NotFoundError } from '@backstage/errors';
import { NomadPlace } from '@berth/backstage-plugin-berth-common';
import {
  ClusterConnection,
  listInWords,
  requireWritable,
  Timing,
} from '@berth/backstage-plugin-berth-node';
import { listExternalVolumes, listSnapshots } from '../../client/listStorage';
import { connectToNomad, NomadClient } from '../../client/NomadClient';
import { NomadClusterConfig } from '../../config/readNomadClusters';
import { FoundPlugin, RegionReader } from './RegionReader';
import { RegionWriter } from './RegionWriter';

/** One namespace of one region. */
export interface NomadTarget {
  config: NomadClusterConfig;
  place: Required<NomadPlace>;
  reader: RegionReader;
  storage: ReturnType<typeof storageOf>;
  /** The only way to the write credential. Throws unless the config allows writes here. */
  writer(): RegionWriter;
}

/** The Nomad clusters that operations can name. */
export class NomadTargets {
  private readonly clusters: Array<{
    config: NomadClusterConfig;
    reading: ClusterConnection;
    writing?: ClusterConnection;
    clients: Map<string, NomadClient>;
  }>;

  constructor(
    configs: NomadClusterConfig[],
    private readonly timing: Timing,
  ) {
    this.clusters = configs.map(config => ({
      config,
      reading: this.connect(config),
      clients: new Map(),
    }));
  }

  /** The regions that the config names, or else those that Nomad lists now. */
  async regionsOf(cluster: string): Promise<string[]> {
    const { config, reading } = this.named(cluster);
    return (
      config.regions ??
      (await reading.json<string[]>({ path: '/v1/regions' })).body
    );
  }

  async open({
    cluster: name,
    region: named,
    namespace,
  }: NomadPlace): Promise<NomadTarget> {
    const cluster = this.named(name);
    const { config, reading, clients } = cluster;
    const regions = await this.regionsOf(name);
    const region = named ?? (regions.length === 1 ? regions[0] : '');
    // Nomad would only say "No path to region".
    if (!regions.includes(region)) {
      const problem = named
        ? `${name} has no region ${named}, which is not the same as a datacenter`
        : 'name one';
      throw new InputError(
        `region: ${problem}. Its regions are ${listInWords(regions, Infinity)}.`,
      );
    }
    const client = clients.get(region) ?? new NomadClient(reading, region);
    clients.set(region, client);
    const reader = new RegionReader(client, config.csiPlugins);

    return {
      config,
      place: { cluster: name, region, namespace },
      reader,
      storage: storageOf(reader, namespace, config),
      writer: () => {
        const { token } = requireWritable(config, namespace);
        cluster.writing ??= this.connect(config, token);
        return new RegionWriter({
          connection: cluster.writing,
          region,
          namespace,
          csiPlugins: config.csiPlugins,
        });
      },
    };
  }

  private connect(config: NomadClusterConfig, token = config.endpoint.token) {
    return connectToNomad({
      ...config,
      endpoint: { ...config.endpoint, token },
      timeoutMilliseconds: this.timing.requestTimeout,
    });
  }

  private named(name: string) {
    const cluster = this.clusters.find(({ config }) => config.name === name);
    if (!cluster) {
      throw new NotFoundError(
        `cluster: berth.nomad has no cluster named ${name}.`,
      );
    }
    return cluster;
  }
}

/** Asks a plugin what its storage holds now. Each answer is undefined if Berth does not ask that plugin for it. */
function storageOf(
  { client, signal }: RegionReader,
  namespace: string,
  { csiPlugins }: NomadClusterConfig,
) {
  const request = { client, signal, namespace };
  return {
    disks: async (plugin: FoundPlugin | undefined) =>
      plugin?.lists.disks && plugin.controllersHealthy > 0
        ? listExternalVolumes({ ...request, pluginId: plugin.id })
        : undefined,
    snapshots: async (plugin: FoundPlugin | undefined, need?: 'to-restore') =>
      plugin && ['always', need].includes(plugin.lists.snapshots)
        ? listSnapshots(
            { ...request, pluginId: plugin.id },
            csiPlugins.get(plugin.id)?.secrets,
          )
        : undefined,
  };
}
