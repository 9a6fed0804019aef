import { NotAllowedError } from '@backstage/errors';
import {
  berthResourceUpdatePermission,
  formatSize,
} from '@berth/backstage-plugin-berth-common';
import { diskOf } from '../../nomad/diskOf';
import { FoundPlugin } from '../../nomad/write/RegionReader';
import { OperationContext } from '../Operation';
import { Check } from '../runChecks';
import { NomadTarget } from './NomadTargets';
import { OwnedVolumes } from './OwnedVolumes';
import { storageOf } from './storageOf';
import { verdict } from './volumeChecks';

/** A restore reads the source's data, so the caller must be allowed to change the source. */
export async function checkRestore(
  {
    snapshotId,
    plugin,
    bytes,
  }: { snapshotId: string; plugin: FoundPlugin; bytes: number },
  target: NomadTarget,
  context: OperationContext,
): Promise<Check> {
  const { place, reader } = target;
  const bySource = plugin.listsSnapshots
    ? await storageOf(plugin.id, target).snapshots()
    : undefined;
  const [found] = [...(bySource ?? [])].flatMap(([externalId, snapshots]) =>
    snapshots
      .filter(({ id }) => id === snapshotId)
      .map(snapshot => ({
        ...snapshot,
        disk: diskOf(place, { pluginId: plugin.id, externalId }),
      })),
  );

  const volumes = new OwnedVolumes(target, context);
  const registered = found
    ? (await reader.csiVolumes()).filter(
        volume => diskOf(place, volume) === found.disk,
      )
    : [];
  const standing = await Promise.all(
    registered.map(({ id, namespace }) => volumes.find(id, namespace)),
  );
  const sources = (
    standing.length > 0
      ? standing
      : [found && (await volumes.records.latestOf(found.disk))]
  ).flatMap(source => source ?? []);
  const subject = `the source of ${snapshotId} (if ${plugin.id} has that snapshot)`;
  // A snapshot that does not exist is refused in the same words, and one of no known owner is for admins.
  if (sources.length === 0 && !context.caller.isAdmin) {
    throw new NotAllowedError(
      `Only the owner of ${subject}, with the permission ${berthResourceUpdatePermission.name}, may do this.`,
    );
  }
  for (const source of sources) {
    await volumes.authorize(berthResourceUpdatePermission, subject, source);
  }

  return verdict(
    'snapshot',
    `${snapshotId} can be restored.`,
    bySource &&
      !found && {
        failure: 'not-found',
        message: `${plugin.id} has no snapshot ${snapshotId}.`,
      },
    found &&
      !found.ready && {
        failure: 'conflict',
        message: `${snapshotId} is not ready yet.`,
      },
    (found?.sizeBytes ?? 0) > bytes && {
      failure: 'invalid',
      message: `The volume must have at least the snapshot's ${formatSize(found?.sizeBytes ?? 0)}.`,
    },
  );
}
