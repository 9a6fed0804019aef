import { ApiClient } from '../../ApiClient';
import { mountClaims } from './mountClaims';
import { KubernetesObject, StandIn } from './StandIn';

/** A pod's containers crash with this termination message. "Permission denied" ends when the pod has an fsGroup. */
const CRASH = 'sandbox.berth/crash';
const MISSING_IMAGE = 'no-such-image';

interface Pod extends KubernetesObject {
  spec: {
    nodeName?: string;
    securityContext?: { fsGroup?: number };
    containers: {
      name: string;
      image: string;
      env?: { valueFrom?: Record<string, { name: string; key: string }> }[];
    }[];
    volumes?: { persistentVolumeClaim?: { claimName: string } }[];
  };
  status: { phase: string; startTime?: string };
}

/** Reports scheduled pods as started once they have their volumes, and lets deleted ones go. Runs nothing. */
export const kubelet: StandIn<Pod> = {
  collection: '/api/v1/pods',
  async reconcile(pod, api) {
    const { metadata, spec, status } = pod;
    const path = `/api/v1/namespaces/${metadata.namespace}/pods/${metadata.name}`;
    if (metadata.deletionTimestamp) {
      await api.request('DELETE', path, {
        gracePeriodSeconds: 0,
        preconditions: { uid: metadata.uid },
      });
    } else if (
      spec.nodeName &&
      status.phase === 'Pending' &&
      !status.startTime &&
      (await mountClaims(api, {
        ...metadata,
        nodeName: spec.nodeName,
        claimNames: (spec.volumes ?? []).flatMap(
          volume => volume.persistentVolumeClaim?.claimName ?? [],
        ),
      }))
    ) {
      const missing = await findMissingValue(pod, api);
      await api.request('PATCH', `${path}/status`, {
        status: statusOf(pod, missing),
      });
    }
  },
};

/** The kubelet's words for the first variable whose Secret, ConfigMap or key does not exist. */
async function findMissingValue({ metadata, spec }: Pod, api: ApiClient) {
  const { namespace } = metadata;
  for (const { valueFrom = {} } of spec.containers.flatMap(
    each => each.env ?? [],
  )) {
    const kind = valueFrom.secretKeyRef ? 'Secret' : 'ConfigMap';
    const { name, key } =
      valueFrom.secretKeyRef ?? valueFrom.configMapKeyRef ?? {};
    if (name) {
      const noun = kind.toLowerCase();
      const { status, body } = await api.send(
        'GET',
        `/api/v1/namespaces/${namespace}/${noun}s/${name}`,
      );
      if (status === 404) {
        return `${noun} "${name}" not found`;
      }
      if (!(key in Object(Object(body).data))) {
        return `couldn't find key ${key} in ${kind} ${namespace}/${name}`;
      }
    }
  }
  return undefined;
}

function statusOf({ metadata, spec }: Pod, missingValue?: string) {
  const now = new Date().toISOString();
  const message = metadata.annotations?.[CRASH];
  const crashes =
    message &&
    !(spec.securityContext?.fsGroup && /permission denied/i.test(message));
  const stateOf = (image: string) => {
    if (image === MISSING_IMAGE) {
      const words = `Back-off pulling image "${image}"`;
      return {
        state: { waiting: { reason: 'ImagePullBackOff', message: words } },
      };
    }
    if (missingValue) {
      const reason = 'CreateContainerConfigError';
      return { state: { waiting: { reason, message: missingValue } } };
    }
    return crashes
      ? {
          restartCount: 3,
          state: { waiting: { reason: 'CrashLoopBackOff' } },
          lastState: { terminated: { exitCode: 1, reason: 'Error', message } },
        }
      : { ready: true, started: true, state: { running: { startedAt: now } } };
  };
  const isCreated =
    !missingValue &&
    spec.containers.every(each => each.image !== MISSING_IMAGE);
  const ready = isCreated && !crashes ? 'True' : 'False';
  return {
    phase: isCreated ? 'Running' : 'Pending',
    startTime: now,
    conditions: Object.entries({
      PodScheduled: 'True',
      Initialized: 'True',
      ContainersReady: ready,
      Ready: ready,
    }).map(([type, status]) => ({ type, status, lastTransitionTime: now })),
    containerStatuses: spec.containers.map(({ name, image }) => ({
      name,
      image,
      ...stateOf(image),
    })),
  };
}
