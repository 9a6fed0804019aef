import { KubernetesCollectionSpec } from '../sync/KubernetesCollectionSpec';

/** A CSI volume that is attached to a node. */
export interface Attachment {
  volumeName: string;
  nodeName: string;
}

interface Wire {
  spec: { nodeName: string; source: { persistentVolumeName?: string } };
  status?: { attached?: boolean };
}

export const attachments: KubernetesCollectionSpec<Attachment> = {
  apiVersion: 'storage.k8s.io/v1',
  plural: 'volumeattachments',
  toItem: ({ spec: { nodeName, source }, status }: Wire) =>
    status?.attached && source.persistentVolumeName
      ? { volumeName: source.persistentVolumeName, nodeName }
      : undefined,
};
