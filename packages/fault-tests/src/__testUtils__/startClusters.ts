import { startKubernetesCluster } from './startKubernetesCluster';
import { startNomadCluster } from './startNomadCluster';

export const KINDS = ['nomad', 'kubernetes'];

/** One cluster of each kind, which is also its name. */
export async function startClusters() {
  const [nomad, kubernetes] = await Promise.all([
    startNomadCluster(),
    startKubernetesCluster(),
  ]);
  return { nomad, kubernetes };
}
