import { NotAllowedError } from '@backstage/errors';
import { berthResourceCreatePermission } from '@berth/backstage-plugin-berth-common';
import { PermissionSubject } from '../../access/resourceRef';
import { hasStatus } from '../../connection/ClusterError';
import { OperationContext } from '../Operation';

type Subject = PermissionSubject & { namespace: string };

/** Authorizes creating something in a namespace. A refusal is the same whether or not that exists. */
export async function authorizeInNamespace(
  subject: Subject,
  context: OperationContext,
): Promise<void> {
  const requirements = { permission: berthResourceCreatePermission, subject };
  // First what needs no request to the cluster.
  await context.authorize(requirements);
  const anyOf = await namespaceWriters(subject, context);
  try {
    await context.authorize({
      ...requirements,
      memberships: [{ anyOf, purpose: 'create in that namespace' }],
    });
  } catch (error) {
    // The original names the owner, which may come from the namespace itself.
    throw error instanceof NotAllowedError
      ? new NotAllowedError(
          `Only the owner of the namespace ${subject.namespace} and its writers may create in it.`,
        )
      : error;
  }
}

async function namespaceWriters(
  subject: Subject,
  { config: { ownership }, kubernetes }: OperationContext,
): Promise<string[]> {
  const { reader } = kubernetes.get(subject.cluster);
  const { owner, writers = [] } = ownership.ruleFor(subject) ?? {};
  if (owner) {
    return [owner, ...writers];
  }
  try {
    const namespace = await reader.findNamespace(subject.namespace);
    return [ownership.resolve(subject, namespace?.owner).owner, ...writers];
  } catch (error) {
    // The default owner must not stand in for one that is merely hidden.
    if (hasStatus(error, 403)) {
      return writers;
    }
    throw error;
  }
}
