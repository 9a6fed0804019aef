import { Config } from '@backstage/config';

export interface ConfiguredCluster {
  name: string;
  kind: 'nomad' | 'kubernetes';
  /** Set when the config limits the cluster to these. */
  regions?: string[];
}

/** The clusters that Berth's backend follows. Providers must be named before the backend can be asked. */
export function readClusters(config: Config): ConfiguredCluster[] {
  const configured = (['nomad', 'kubernetes'] as const).flatMap(kind =>
    (config.getOptionalConfigArray(`berth.${kind}`) ?? []).map(cluster => ({
      kind,
      name: cluster.getString('name'),
      regions: cluster.getOptionalStringArray('regions'),
    })),
  );
  const usesCommunityConfig =
    !config.has('berth.nomad') && config.has('nomad.addr');
  return usesCommunityConfig
    ? [{ kind: 'nomad', name: 'nomad' }, ...configured]
    : configured;
}
