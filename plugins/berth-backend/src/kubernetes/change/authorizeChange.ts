import { ConflictError } from '@backstage/errors';
import { ResourcePermission } from '@backstage/plugin-permission-common';
import { Caller, Ownership } from '@berth/backstage-plugin-berth-node';
import { managerOf } from './managerOf';
import { KubernetesTarget } from '../client/KubernetesTargets';
import { describeManifest, Stored } from '../client/Manifest';
import { marksOf } from '../sync/collections/claims';
import { recordedOwnerOf } from '../sync/collections/KubernetesCollectionSpec';

/**
 * Requires that the caller owns an object, by the same rules as in the inventory.
 * A stranger gets the same refusal whether or not the object exists.
 */
export async function authorizeChange(
  subject: { type: string; namespace: string; noun: string; stored?: Stored },
  permission: ResourcePermission,
  options: { target: KubernetesTarget; ownership: Ownership; caller: Caller },
): Promise<void> {
  const { type, namespace, noun, stored } = subject;
  const { target, ownership, caller } = options;
  const place = { cluster: target.config.name, namespace };
  const owner =
    (ownership.isShared(place) && stored && recordedOwnerOf(stored.metadata)) ||
    ownership.resolve(
      place,
      (await target.reader.findNamespace(namespace))?.owner,
    ).owner;
  await caller.require({
    permission,
    subject: { type, ...place, owner },
    refusal: `Only the owner of ${noun}, with the permission ${permission.name}, may do this.`,
  });
}

/** Throws unless Berth made the object, and no tool has taken it over. Gives the owner that Berth wrote on it. */
export function requireOwnObject(stored: Stored): string {
  const subject = describeManifest(stored);
  const owner = recordedOwnerOf(stored.metadata);
  if (!owner) {
    throw new ConflictError(
      `Berth did not make ${subject}, and so leaves it alone. Change it where it is declared.`,
    );
  }
  const manager = managerOf(stored, marksOf(stored.metadata));
  if (manager) {
    throw new ConflictError(
      `${subject} is deployed by ${manager.name}, which would undo a change. Make the change in ${manager.place}.`,
    );
  }
  if (stored.metadata.deletionTimestamp) {
    throw new ConflictError(`${subject} is being deleted.`);
  }
  return owner;
}
