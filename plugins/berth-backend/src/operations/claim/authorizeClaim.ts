import { NotAllowedError, NotFoundError } from '@backstage/errors';
import {
  berthResourceUpdatePermission,
  ClaimExpandInput,
} from '@berth/backstage-plugin-berth-common';
import { entityRefOf } from '../../inventory/entityRefOf';
import { OperationContext } from '../Operation';

/** Authorizes changing a claim, and gives its entity. A stranger is told the same whether or not it exists. */
export async function authorizeClaim(
  { cluster, namespace, id }: ClaimExpandInput,
  context: OperationContext,
): Promise<string> {
  const { reader } = context.kubernetes.get(cluster);
  const place = {
    type: 'kubernetes-volume-claim',
    cluster,
    namespace,
  } as const;
  const entityRef = entityRefOf({ ...place, id });
  const resource = context.inventory.find(entityRef)?.resource;
  const refusal = new NotAllowedError(
    `You may not change a claim named ${id} in ${namespace}. That takes membership of its owner, and the permission ${berthResourceUpdatePermission.name}.`,
  );

  // Only whoever would own such a claim learns that there is none.
  async function likelyOwner() {
    const { ownership } = context.config;
    const annotated = await reader.findNamespace(namespace).catch(() => {
      if (!ownership.ruleFor(place)?.owner && !context.caller.isAdmin) {
        throw refusal;
      }
      return undefined;
    });
    return ownership.resolve(place, annotated?.owner).owner;
  }

  try {
    await context.authorize({
      permission: berthResourceUpdatePermission,
      subject: { ...place, owner: resource?.owner ?? (await likelyOwner()) },
    });
  } catch (error) {
    // The original names the owner.
    throw error instanceof NotAllowedError ? refusal : error;
  }
  if (!resource) {
    throw new NotFoundError(
      `Berth has seen no claim named ${id} in ${namespace}. Check the name, and that Berth can read ${cluster}.`,
    );
  }
  return entityRef;
}
