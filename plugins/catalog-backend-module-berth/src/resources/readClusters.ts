import { Config } from '@backstage/config';

export interface ConfiguredCluster {
  name: string;
  /** Its source's key under `berth`. */
  kind: string;
  /** Set when the config limits the cluster to these. */
  regions?: string[];
  /** Whether it has a write credential. */
  writes?: boolean;
}

/**
 * The clusters that Berth's backend follows. Providers must be named before the backend can
 * be asked, so this goes by the shape of the config: a source's key has a list of named items.
 */
export function readClusters(config: Config): ConfiguredCluster[] {
  const configured = Object.entries(config.getOptional('berth') ?? {})
    .filter(
      ([, value]) =>
        Array.isArray(value) && value.some(item => item?.name !== undefined),
    )
    .flatMap(([kind]) =>
      config.getConfigArray(`berth.${kind}`).map(cluster => ({
        kind,
        name: cluster.getString('name'),
        regions: cluster.getOptionalStringArray('regions'),
        writes: cluster.has('write') || undefined,
      })),
    );
  const usesCommunityConfig =
    !config.has('berth.nomad') && config.has('nomad.addr');
  return usesCommunityConfig
    ? [{ kind: 'nomad', name: 'nomad' }, ...configured]
    : configured;
}
