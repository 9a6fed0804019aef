import { NotAllowedError, NotFoundError } from '@backstage/errors';
import { berthResourceCreatePermission } from '@berth/backstage-plugin-berth-common';
import { PermissionSubject } from '../../access/resourceRef';
import { OperationContext } from '../Operation';
import { NomadTarget } from './NomadTargets';

/** Authorizes creating something in a namespace, which must exist. To a stranger, a refusal is the same either way. */
export async function authorizeCreate(
  proposed: Pick<PermissionSubject, 'type' | 'owner'>,
  { place, reader }: NomadTarget,
  { config: { ownership }, authorize }: OperationContext,
): Promise<void> {
  const requirements = {
    permission: berthResourceCreatePermission,
    subject: { ...place, ...proposed },
  };
  await authorize(requirements);
  const namespace = await reader.findNamespace(place.namespace);
  const anyOf = [
    ownership.resolve(place, namespace?.owner).owner,
    ...(ownership.ruleFor(place)?.writers ?? []),
  ];
  await authorize({
    ...requirements,
    memberships: [{ anyOf, purpose: 'create in it' }],
  }).catch(error => {
    throw error instanceof NotAllowedError
      ? new NotAllowedError(
          `Only the owner of the namespace ${place.namespace} and its writers may create in it.`,
        )
      : error;
  });
  // Nomad would find out only after it had made the disk.
  if (!namespace) {
    throw new NotFoundError(
      `namespace: ${place.cluster} has no namespace ${place.namespace}.`,
    );
  }
}
