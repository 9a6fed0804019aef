import { status } from '@grpc/grpc-js';
import { mkdirSync, rmSync } from 'node:fs';
import { Cloud } from './Cloud';
import { CsiError } from './CsiError';

const EXPAND_VOLUME = 3;

/** Cinder describes a place by availability zone, never by Nomad datacenter. */
export const ZONE_KEY = 'topology.cinder.csi.openstack.org/zone';
export const ZONE = 'nova';
export const topology = { segments: { [ZONE_KEY]: ZONE } };

/** The Node service. A published volume is an empty directory. */
export function nodeMethods(
  cloud: Cloud,
  serverId: string,
  segments = topology.segments,
) {
  return {
    NodeGetCapabilities: () => ({
      capabilities: [{ feature: { type: EXPAND_VOLUME } }],
    }),
    NodeGetInfo: () => ({
      nodeId: serverId,
      maxVolumesPerNode: 256,
      accessibleTopology: { segments },
    }),
    NodePublishVolume(request: { volumeId: string; targetPath: string }) {
      const error = cloud.read().volumes[request.volumeId]?.mountError;
      if (error) {
        throw new CsiError(status.INTERNAL, error);
      }
      mkdirSync(request.targetPath, { recursive: true });
    },
    NodeUnpublishVolume({ targetPath }: { targetPath: string }) {
      rmSync(targetPath, { recursive: true, force: true });
    },
    // Cinder's own reply is empty too.
    NodeExpandVolume: () => ({}),
  };
}
