import { Claim, driverOf } from './Claim';
import { StandIn } from './StandIn';

/** Makes a volume for each claim; the real controller manager binds the two. */
export const provisioner: StandIn<Claim> = {
  collection: '/api/v1/persistentvolumeclaims',
  async reconcile(claim, api) {
    const { metadata, spec } = claim;
    const { name, namespace, uid } = metadata;
    const driver = driverOf(claim);
    if (!driver.endsWith('.sandbox.berth') || spec.volumeName) {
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
        csi: { driver, volumeHandle: uid },
      },
    });
  },
};
