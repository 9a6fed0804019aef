import { KubernetesObject, StandIn } from './StandIn';

interface VolumeAttachment extends KubernetesObject {
  status: { attached: boolean };
}

const collection = '/apis/storage.k8s.io/v1/volumeattachments';

/** Confirms each attachment that the real controller manager asks for. */
export const attacher: StandIn<VolumeAttachment> = {
  collection,
  async reconcile({ metadata, status }, api) {
    if (!status.attached && !metadata.deletionTimestamp) {
      await api.request('PATCH', `${collection}/${metadata.name}/status`, {
        status: { attached: true },
      });
    }
  },
};
