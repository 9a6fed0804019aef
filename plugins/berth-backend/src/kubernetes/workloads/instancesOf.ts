import { ServerInstance } from '@berth/backstage-plugin-berth-common';
import { instanceOf } from '@berth/backstage-plugin-berth-node';
import { Consumers } from '../consumers/Consumers';
import { ClusterModel } from '../sync/ClusterModel';

/** A server's pods, those that do not run first. */
export function instancesOf(
  { running, waiting }: Consumers,
  namespace: string,
  { links }: ClusterModel,
): ServerInstance[] {
  return [
    ...waiting
      .filter(({ pod }) => pod)
      .map(wait => {
        const stall = wait.pod?.stall;
        const instance = instanceOf(wait, 'Kubernetes');
        return stall?.stage === 'failing' && stall.restartedAt
          ? {
              ...instance,
              state: 'running' as const,
              message: `It has been restarted after this: "${wait.message}".`,
            }
          : instance;
      }),
    ...running.map(pod => ({
      ...pod,
      state: 'running' as const,
      uiUrl: links.pod(namespace, pod.name),
    })),
  ];
}
