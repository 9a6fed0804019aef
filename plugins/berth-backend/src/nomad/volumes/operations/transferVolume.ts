import {
  berthResourceUpdatePermission,
  nomadVolumeTransferOperation,
} from '@berth/backstage-plugin-berth-common';
import {
  changeChecks,
  createOperation,
  listChanges,
  requireWritable,
} from '@berth/backstage-plugin-berth-node';
import { OpenNamespace, requireAdmin, volumeLock } from './OwnedVolumes';

export const transferVolume = (open: OpenNamespace) =>
  createOperation({
    definition: nomadVolumeTransferOperation,
    async authorize(input, { caller }) {
      const volumes = await open(input);
      const owned = await volumes.find(input.id);
      const proposed = {
        address: owned?.address ?? {
          ...volumes.target.place,
          type: 'csi' as const,
        },
        owner: input.owner,
      };
      for (const each of [owned ?? proposed, proposed]) {
        await requireAdmin(
          caller,
          berthResourceUpdatePermission,
          each,
          `Only Berth's admins, with the permission ${berthResourceUpdatePermission.name}, may give a volume another owner.`,
        );
      }
      if (!owned) {
        throw volumes.notFound(input.id);
      }
      return { volumes, owned };
    },
    locks: (_, { owned }) => [volumeLock(owned.address)],
    async plan({ id, owner }, { volumes, owned }) {
      const { address, disk, record, resource } = owned;
      requireWritable(volumes.target.config, address.namespace);
      const changes = listChanges({ Owner: owned.owner }, { Owner: owner });
      const changed = changes.length > 0;
      return {
        resource,
        checks: changeChecks(changes, address.id),
        async apply() {
          if (changed) {
            await volumes.records.replace({
              created: false,
              ...record,
              state: 'active',
              address,
              disk,
              owner,
            });
          }
          return { changed };
        },
        async readBack() {
          const latest = await volumes.find(id);
          return latest?.owner === owner
            ? {
                name: 'read-back',
                status: 'passed',
                message: `${address.id} belongs to ${owner}.`,
              }
            : {
                name: 'read-back',
                status: 'failed',
                message: `${address.id} was just changed outside Berth.`,
              };
        },
      };
    },
  });
