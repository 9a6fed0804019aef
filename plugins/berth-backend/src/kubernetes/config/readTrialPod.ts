import { ConfigSection } from '@berth/backstage-plugin-berth-node';
import { readLabels } from './readNodePools';

/** What the cluster's own admission rules may demand of the dry-run pod that tests a project. */
export interface TrialPodConfig {
  image: string;
  labels: Record<string, string>;
  resources: { cpu: string; memory: string };
}

const QUANTITY = /^(\d+\.?\d*|\.\d+)([KMGT]i|[mkMGT])?$/;

export function readTrialPod(cluster: ConfigSection): TrialPodConfig {
  const quantity = (resource: string, example: string) => {
    const key = `trialPod.resources.${resource}`;
    const value = cluster.config.getOptional(key)?.toString();
    if (value !== undefined && !QUANTITY.test(value)) {
      throw cluster.invalid(key, `give a quantity, like ${example}.`);
    }
    return value;
  };
  return {
    image:
      cluster.config.getOptionalString('trialPod.image') ??
      'registry.k8s.io/pause:3.10',
    labels: readLabels(cluster, 'trialPod.labels'),
    resources: {
      cpu: quantity('cpu', '100m') ?? '1m',
      memory: quantity('memory', '64Mi') ?? '1M',
    },
  };
}
