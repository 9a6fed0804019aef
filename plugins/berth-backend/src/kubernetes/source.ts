import { LoggerService } from '@backstage/backend-plugin-api';
import {
  BerthSourcesExtensionPoint,
  Rule,
  Settings,
  Source,
} from '@berth/backstage-plugin-berth-node';
import { observeClaim } from './claims/observeClaim';
import { claimMissing } from './claims/rules/claimMissing';
import { claimRules } from './claims/rules/claimRules';
import {
  KUBERNETES_ANNOTATIONS,
  KubernetesLinks,
} from './components/KubernetesLinks';
import { readKubernetesClusters } from './config/readKubernetesClusters';
import { KubernetesCluster } from './KubernetesCluster';
import { observeNodePool, observeProject } from './projects/observePlacement';
import { projectRules } from './projects/rules/projectRules';
import { serverType } from './workloads/describeServer';
import { observeWorkload } from './workloads/observeWorkload';
import { workloadRules } from './workloads/workloadRules';

export const kubernetesRules: Rule[] = [
  ...claimRules,
  claimMissing,
  ...workloadRules,
  ...projectRules,
];

/** The clusters of `berth.kubernetes`. */
export function createKubernetesSource(options: {
  settings: Settings;
  components: BerthSourcesExtensionPoint['components'];
  logger: LoggerService;
}): Omit<Source, 'clusters'> & { clusters: KubernetesCluster[] } {
  const { settings, components, logger } = options;
  const links = new KubernetesLinks(components);
  const clusters: KubernetesCluster[] = readKubernetesClusters(
    settings.root,
  ).map(
    config =>
      new KubernetesCluster(config, {
        settings,
        links,
        logger: logger.child({ cluster: config.name }),
        allClusters: () => clusters,
      }),
  );
  return {
    kind: 'kubernetes',
    types: [
      {
        type: 'kubernetes-volume-claim',
        title: 'Volume claim',
        observe: observeClaim,
      },
      { type: 'tap-workload', title: 'Workload', observe: observeWorkload },
      serverType,
      {
        type: 'restricted-project',
        title: 'Restricted project',
        observe: observeProject,
        // Its namespace is its id, and would be named twice.
        describe: ({ id, cluster }) => `Restricted project ${id} in ${cluster}`,
      },
      {
        type: 'kubernetes-node-pool',
        title: 'Node pool',
        observe: observeNodePool,
      },
    ],
    componentAnnotations: KUBERNETES_ANNOTATIONS,
    clusters,
  };
}
