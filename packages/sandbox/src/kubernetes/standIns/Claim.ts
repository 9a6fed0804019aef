import { KubernetesObject } from './StandIn';

export interface Claim extends KubernetesObject {
  spec: {
    volumeName?: string;
    storageClassName: string;
    accessModes: string[];
    volumeMode: string;
    resources: { requests: { storage: string } };
  };
  status: {
    capacity?: { storage: string };
    allocatedResources?: { storage: string };
    allocatedResourceStatuses?: { storage: string };
    conditions?: { type: string; lastTransitionTime: string }[];
  };
}

/** The driver that the controller manager has asked to provision a claim. */
export function driverOf({ metadata }: Claim): string {
  return (
    metadata.annotations?.['volume.kubernetes.io/storage-provisioner'] ?? ''
  );
}
