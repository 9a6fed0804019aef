import { InputError } from '@backstage/errors';
import {
  berthResourceCreatePermission,
  ProjectCreateInput,
} from '@berth/backstage-plugin-berth-common';
import { WriteRequirements } from '../../access/Access';
import { KubernetesNodePoolConfig } from '../../config/readNodePools';
import { OperationContext } from '../Operation';

/** Authorizes a new project from the config alone, and returns the pool that the caller may use. */
export async function authorizeProject(
  { cluster, name, owner, nodePool }: ProjectCreateInput,
  { authorize, caller, config, kubernetes }: OperationContext,
): Promise<KubernetesNodePoolConfig> {
  const rule = config.ownership.ruleFor({ cluster, namespace: name });
  const named = rule ? [rule.owner ?? [], rule.writers].flat() : [];
  const requirements: WriteRequirements = {
    permission: berthResourceCreatePermission,
    subject: { type: 'restricted-project', cluster, namespace: name, owner },
    memberships: named.length
      ? [{ anyOf: named, purpose: `create a project named ${name}` }]
      : [],
  };
  await authorize(requirements);

  const { nodePools } = kubernetes.get(cluster).config;
  const pool = nodePools.find(candidate => candidate.name === nodePool);
  if (!pool) {
    const open = nodePools
      .filter(
        ({ groups }) =>
          caller.isAdmin ||
          groups.some(ref => caller.memberships.includes(ref)),
      )
      .map(candidate => candidate.name);
    throw new InputError(
      `nodePool: ${cluster} has no pool named ${nodePool}. Open to you: ${open.join(', ') || 'none'}.`,
    );
  }
  await authorize({
    ...requirements,
    memberships: [
      { anyOf: pool.groups, purpose: `use the node pool ${pool.name}` },
    ],
  });
  return pool;
}
