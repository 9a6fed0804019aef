import { KubernetesObject, StandIn } from './StandIn';

interface Pod extends KubernetesObject {
  spec: { nodeName?: string; containers: { name: string; image: string }[] };
  status: { phase: string };
}

/** Reports scheduled pods as running, and lets deleted ones go. Runs nothing. */
export const kubelet: StandIn<Pod> = {
  collection: '/api/v1/pods',
  async reconcile({ metadata, spec, status }, api) {
    const path = `/api/v1/namespaces/${metadata.namespace}/pods/${metadata.name}`;
    if (metadata.deletionTimestamp) {
      await api.request('DELETE', path, {
        gracePeriodSeconds: 0,
        preconditions: { uid: metadata.uid },
      });
    } else if (spec.nodeName && status.phase === 'Pending') {
      const now = new Date().toISOString();
      await api.request('PATCH', `${path}/status`, {
        status: {
          phase: 'Running',
          startTime: now,
          conditions: [
            'PodScheduled',
            'Initialized',
            'ContainersReady',
            'Ready',
          ].map(type => ({ type, status: 'True', lastTransitionTime: now })),
          containerStatuses: spec.containers.map(({ name, image }) => ({
            name,
            image,
            ready: true,
            started: true,
            state: { running: { startedAt: now } },
          })),
        },
      });
    }
  },
};
