import { status } from '@grpc/grpc-js';
import { randomUUID } from 'node:crypto';
import { Cloud, CloudVolume } from './Cloud';
import { CsiError, requireVolume } from './CsiError';
import { topology } from './nodeMethods';

const GIB = 2 ** 30;
const QUOTA_PER_VOLUME = 2 ** 50;
const SINGLE_NODE_WRITER = 1;

type Ref = { volumeId: string };
type Sized = { capacityRange?: { requiredBytes?: number } };

/** Cinder allots whole GiB. */
function allot({ capacityRange }: Sized): number {
  const bytes = Math.ceil((capacityRange?.requiredBytes || 1) / GIB) * GIB;
  if (bytes > QUOTA_PER_VOLUME) {
    throw new CsiError(status.RESOURCE_EXHAUSTED, 'The quota is exceeded');
  }
  return bytes;
}

function entry({ id, sizeBytes, attachedTo }: CloudVolume) {
  return {
    volume: {
      volumeId: id,
      capacityBytes: sizeBytes,
      accessibleTopology: [topology],
    },
    status: { publishedNodeIds: attachedTo },
  };
}

/** The volume half of the Controller service, with Cinder's habits. */
export function volumeMethods(cloud: Cloud) {
  return {
    CreateVolume: (request: Sized & { name: string }) =>
      cloud.update(({ volumes }) => {
        const { name } = request;
        const sizeBytes = allot(request);
        // Cinder takes a second create with the same name for a retry.
        const volume = Object.values(volumes).find(v => v.name === name) ?? {
          id: randomUUID(),
          name,
          sizeBytes,
          attachedTo: [],
        };
        if (volume.sizeBytes !== sizeBytes) {
          throw new CsiError(
            status.ALREADY_EXISTS,
            `Volume ${name} already exists with a different capacity`,
          );
        }
        volumes[volume.id] = volume;
        return entry(volume);
      }),
    DeleteVolume: ({ volumeId }: Ref) =>
      cloud.update(({ volumes }) => {
        if (volumes[volumeId]?.attachedTo.length && !cloud.has('lax')) {
          throw new CsiError(
            status.INTERNAL,
            `Volume ${volumeId} is still attached to a node`,
          );
        }
        delete volumes[volumeId];
      }),
    ListVolumes: () => ({
      entries: Object.values(cloud.read().volumes).map(entry),
    }),
    ValidateVolumeCapabilities({
      volumeId,
      volumeCapabilities,
    }: Ref & { volumeCapabilities: { accessMode?: { mode: number } }[] }) {
      requireVolume(cloud.read(), volumeId);
      return volumeCapabilities.every(
        ({ accessMode }) => accessMode?.mode === SINGLE_NODE_WRITER,
      )
        ? { confirmed: { volumeCapabilities } }
        : { message: 'Only single-node-writer is supported' };
    },
    ControllerPublishVolume: ({ volumeId, nodeId }: Ref & { nodeId: string }) =>
      cloud.update(state => {
        requireVolume(state, volumeId).attachedTo = [nodeId];
      }),
    ControllerUnpublishVolume: ({ volumeId }: Ref) =>
      cloud.update(({ volumes }) => {
        if (cloud.has('stuck')) {
          throw new CsiError(status.INTERNAL, `Cannot detach ${volumeId}`);
        }
        volumes[volumeId]?.attachedTo.splice(0);
      }),
    ControllerExpandVolume: (request: Ref & Sized) =>
      cloud.update(state => {
        const volume = requireVolume(state, request.volumeId);
        const before = volume.sizeBytes;
        volume.sizeBytes = Math.max(before, allot(request));
        // After growing, Cinder reports the request and not what it allotted.
        return {
          capacityBytes:
            volume.sizeBytes > before
              ? request.capacityRange?.requiredBytes
              : before,
          nodeExpansionRequired: true,
        };
      }),
  };
}
