import { mountClaims } from './mountClaims';
import { KubernetesObject, StandIn } from './StandIn';

interface Pod extends KubernetesObject {
  spec: {
    nodeName?: string;
    containers: { name: string; image: string }[];
    volumes?: { persistentVolumeClaim?: { claimName: string } }[];
  };
  status: { phase: string };
}

/** Reports scheduled pods as running once they have their volumes, and lets deleted ones go. Runs nothing. */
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
      const mounted = await mountClaims(api, {
        namespace: metadata.namespace,
        nodeName: spec.nodeName,
        claimNames: (spec.volumes ?? []).flatMap(
          volume => volume.persistentVolumeClaim?.claimName ?? [],
        ),
      });
      if (!mounted) {
        return;
      }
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
