import { ConflictError } from '@backstage/errors';
import {
  formatSize,
  NomadVolumeExpandInput,
  nomadVolumeExpandOperation,
} from '@berth/backstage-plugin-berth-common';
import { Operation } from '../Operation';
import { OwnedVolumes } from './OwnedVolumes';
import { recallHidden } from './recallHidden';
import { storageOf } from './storageOf';
import {
  allottedBytes,
  checkPlugin,
  sizeLimitCheck,
  verdict,
} from './volumeChecks';
import { volumeLock } from './volumeLock';

export const expandVolume: Operation<NomadVolumeExpandInput> = {
  definition: nomadVolumeExpandOperation,
  locks: input => [volumeLock(input)],
  async plan(input, context) {
    const { id, namespace } = input;
    const target = await context.nomad.open(input);
    const { reader } = target;
    const volumes = new OwnedVolumes(target, context);
    const owned = await volumes.findCsiToChange(id);
    const { volume, record, entityRef } = owned;
    const writer = target.writer();

    const { plugin, check } = await checkPlugin(volume.pluginId, target);
    // Nomad knows no size of a registered disk, and an old one of a disk that was grown in the cloud.
    const canList = plugin?.listsVolumes && plugin.controllersHealthy > 0;
    const stored = canList
      ? await storageOf(volume.pluginId, target).disks()
      : undefined;
    const present = Math.max(
      volume.capacityBytes ?? 0,
      stored?.get(volume.externalId)?.capacityBytes ?? 0,
    );
    const bytes = allottedBytes(input.size.bytes, volume.provider);
    const isDone = bytes === volume.capacityBytes;
    const hidden = isDone
      ? undefined
      : await recallHidden(input, owned, target);

    return {
      entityRef,
      checks: [
        check,
        verdict(
          'growth',
          isDone
            ? `${id} already has that size.`
            : `${id} grows${present ? ` from ${formatSize(present)}` : ''}.`,
          bytes < present && {
            failure: 'invalid',
            message: `${id} has ${formatSize(present)}, and a volume never shrinks.`,
          },
        ),
        ...(hidden ? [sizeLimitCheck(bytes, target), hidden.check] : []),
      ],
      rehearse: async () => [],
      async apply() {
        if (!hidden) {
          // An earlier run may have been cut short between Nomad and the record.
          if (record?.spec) {
            await volumes.records.update({
              ...record,
              spec: { ...record.spec, minBytes: volume.shown.minBytes },
            });
          }
          return { changed: false };
        }
        // What Nomad shows goes back as it is. A maximum would only stand in the way.
        const spec = {
          ...volume.shown,
          mountFlags: hidden.mountFlags,
          minBytes: bytes,
          maxBytes: undefined,
        };
        await writer.registerVolume(spec, hidden);
        if (record) {
          await volumes.records.update({
            ...record,
            spec,
            createIndex: volume.createIndex,
            withoutSecrets: !hidden.withSecrets,
          });
        }
        return { changed: true };
      },
      async readBack() {
        const capacity =
          (await reader.findCsiVolume(namespace, id))?.capacityBytes ?? 0;
        if (capacity < bytes) {
          throw new ConflictError(
            `Nomad accepted the new size, but ${id} has not grown. It skips a size that was asked for before, so try another.`,
          );
        }
        return {
          name: 'read-back',
          status: 'passed',
          message: `${id} has ${formatSize(capacity)}.`,
        };
      },
    };
  },
};
