import {
  nomadVolumeSnapshotOperation,
  VolumeSnapshot,
} from '@berth/backstage-plugin-berth-common';
import { createOperation, hashOf } from '@berth/backstage-plugin-berth-node';
import { OpenNamespace, volumeLock } from './OwnedVolumes';
import { pluginCheck } from './volumeChecks';

/** `refresh` has this replica list a cluster's snapshots again. */
export const snapshotVolume = (
  open: OpenNamespace,
  refresh: (cluster: string) => void,
) =>
  createOperation({
    definition: nomadVolumeSnapshotOperation,
    async authorize(input, { caller }) {
      const volumes = await open(input);
      return {
        volumes,
        owned: await volumes.findCsiToChange(caller, input.id),
      };
    },
    locks: input => [volumeLock(input)],
    async plan(input, { volumes: { target, records }, owned }) {
      const { volume, disk, resource } = owned;
      const writer = target.writer();
      const plugin = await target.reader.findPlugin(volume.pluginId);
      // The list only describes the outcome, so its failure must not cost the snapshot.
      const list = async () => {
        const bySource = await target.storage
          .snapshots(plugin)
          .catch(() => undefined);
        return bySource && (bySource.get(volume.externalId) ?? []);
      };

      const consistency =
        volume.claims.length > 0
          ? `A job has ${volume.id} mounted, so the snapshot is crash-consistent: it is like the disk after a power cut. For a clean copy, stop the job first.`
          : `No job has ${volume.id} mounted.`;

      let snapshotId: string;
      let earlier: VolumeSnapshot | undefined;
      return {
        resource,
        checks: [
          pluginCheck(volume.pluginId, plugin, target, 'takesSnapshots'),
          { name: 'consistency', run: () => ({ message: consistency }) },
        ],
        async apply(lockLost) {
          const before = await list();
          lockLost.throwIfAborted();
          // The storage treats a known name as a retry, so the name must be unique to this disk.
          snapshotId = await writer.createSnapshot(
            volume,
            `${input.name}-${hashOf(disk).slice(0, 12)}`,
          );
          refresh(input.cluster);
          await records.markSnapshot(input.cluster, {
            disk,
            id: snapshotId,
            name: input.name,
          });
          earlier = before?.find(({ id }) => id === snapshotId);
          const message = `The snapshot is ${snapshotId}.`;
          return {
            changed: !earlier,
            checks: [{ name: 'snapshot', status: 'passed', message }],
          };
        },
        async readBack() {
          if (earlier) {
            const since = earlier.createdAt
              ? `, taken at ${earlier.createdAt.slice(0, 16).replace('T', ' ')} UTC`
              : '';
            return {
              name: 'read-back',
              status: 'passed',
              message: `No new snapshot was taken: ${volume.id} already has one named ${input.name}${since}. For a new one, use another name.`,
            };
          }
          const snapshots = await list();
          const snapshot = snapshots?.find(({ id }) => id === snapshotId);
          if (!snapshot) {
            return {
              name: 'read-back',
              status: snapshots ? 'failed' : 'not-checked',
              message: snapshots
                ? `${volume.pluginId} does not list the snapshot.`
                : `Berth has no list of the snapshots of ${volume.pluginId}, so it cannot tell whether this one is ready, or is an older one of the same name. ${consistency}`,
            };
          }
          return {
            name: 'read-back',
            status: 'passed',
            message: `It is ${snapshot.ready ? 'ready' : 'still being made'}. ${consistency}`,
          };
        },
      };
    },
  });
