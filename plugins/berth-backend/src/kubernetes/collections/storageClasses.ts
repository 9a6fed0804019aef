import { KubernetesCollectionSpec } from '../sync/KubernetesCollectionSpec';
import { ObjectMeta } from '../sync/ObjectMeta';

export interface StorageClass {
  name: string;
  /** Absent for a class of volumes that are made by hand. */
  provisioner?: string;
  expandable: boolean;
  waitsForConsumer: boolean;
}

interface Wire {
  metadata: ObjectMeta;
  provisioner: string;
  allowVolumeExpansion?: boolean;
  volumeBindingMode?: string;
}

export const storageClasses: KubernetesCollectionSpec<StorageClass> = {
  apiVersion: 'storage.k8s.io/v1',
  plural: 'storageclasses',
  toItem: (wire: Wire) => ({
    name: wire.metadata.name,
    provisioner:
      wire.provisioner === 'kubernetes.io/no-provisioner'
        ? undefined
        : wire.provisioner,
    expandable: wire.allowVolumeExpansion ?? false,
    waitsForConsumer: wire.volumeBindingMode === 'WaitForFirstConsumer',
  }),
};
