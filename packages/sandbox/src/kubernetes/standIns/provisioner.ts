import { KubernetesObject, StandIn } from './StandIn';

const DRIVER = 'csi.sandbox.berth';

interface Claim extends KubernetesObject {
  spec: {
    volumeName?: string;
    storageClassName: string;
    accessModes: string[];
    volumeMode: string;
    resources: { requests: { storage: string } };
  };
}

/** Makes a volume for each claim; the real controller manager binds the two. */
export const provisioner: StandIn<Claim> = {
  collection: '/api/v1/persistentvolumeclaims',
  async reconcile({ metadata, spec }, api) {
    const { name, namespace, uid, annotations } = metadata;
    const wanted = annotations?.['volume.kubernetes.io/storage-provisioner'];
    if (wanted !== DRIVER || spec.volumeName) {
      return;
    }
    await api.request('POST', '/api/v1/persistentvolumes', {
      metadata: { name: `pvc-${uid}` },
      spec: {
        capacity: { storage: spec.resources.requests.storage },
        accessModes: spec.accessModes,
        volumeMode: spec.volumeMode,
        storageClassName: spec.storageClassName,
        claimRef: { kind: 'PersistentVolumeClaim', namespace, name, uid },
        csi: { driver: DRIVER, volumeHandle: uid },
      },
    });
  },
};
