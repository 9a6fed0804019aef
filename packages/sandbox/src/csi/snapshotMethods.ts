import { randomUUID } from 'node:crypto';
import { Cloud, CloudSnapshot } from './Cloud';
import { cinderRefusal, requireQuota, requireVolume } from './CsiError';

function entry(snapshot: CloudSnapshot) {
  return {
    snapshot: {
      snapshotId: snapshot.id,
      sourceVolumeId: snapshot.volumeId,
      sizeBytes: snapshot.sizeBytes,
      creationTime: { seconds: snapshot.createdAtSeconds },
      readyToUse: true,
    },
  };
}

/** The snapshot half of the Controller service. */
export function snapshotMethods(cloud: Cloud) {
  return {
    CreateSnapshot: (request: {
      sourceVolumeId: string;
      name: string;
      parameters?: Record<string, string>;
    }) =>
      cloud.update(state => {
        const volume = requireVolume(state, request.sourceVolumeId);
        // CSI requires a repeated request to return the first one's snapshot.
        const earlier = Object.values(state.snapshots).find(
          ({ name, volumeId }) =>
            name === request.name && volumeId === volume.id,
        );
        if (earlier) {
          return entry(earlier);
        }
        if (
          volume.attachedTo.length > 0 &&
          request.parameters?.['force-create'] !== 'true'
        ) {
          throw cinderRefusal(400, 'The volume must be available.');
        }
        requireQuota(state, volume.sizeBytes);
        const snapshot = {
          id: randomUUID(),
          name: request.name,
          volumeId: volume.id,
          sizeBytes: volume.sizeBytes,
          createdAtSeconds: Math.floor(Date.now() / 1000),
        };
        state.snapshots[snapshot.id] = snapshot;
        return entry(snapshot);
      }),
    DeleteSnapshot: ({ snapshotId }: { snapshotId: string }) =>
      cloud.update(({ snapshots }) => {
        delete snapshots[snapshotId];
      }),
    ListSnapshots: () => ({
      entries: Object.values(cloud.read().snapshots).map(entry),
    }),
  };
}
