import { Choice, ChoiceQuery } from '@berth/backstage-plugin-berth-common';
import { entityRefOf } from '../../inventory/entityRefOf';
import { nodePoolIdentity } from '../../kubernetes/projects/nodePoolIdentity';
import { Chooser } from './Chooser';

/** The node pools that are open to the caller's new projects. */
export function nodePoolChoices(
  { cluster = '' }: ChoiceQuery,
  chooser: Chooser,
): Choice[] {
  const pools =
    chooser.options.config.kubernetes.find(({ name }) => name === cluster)
      ?.nodePools ?? [];
  return pools
    .filter(
      ({ groups }) =>
        chooser.isWritable({ cluster }) && chooser.belongsTo(groups),
    )
    .map(({ name }) => {
      const pool = chooser.options.inventory.find(
        entityRefOf(nodePoolIdentity(cluster, name)),
      )?.resource;
      if (
        pool?.type !== 'kubernetes-node-pool' ||
        !chooser.options.scope.allows(pool)
      ) {
        return { value: name };
      }
      const { state } = pool.othersKeptOff;
      return {
        value: name,
        nodeCount: pool.nodes?.length,
        exclusive: state === 'unknown' ? undefined : state === 'enforced',
      };
    });
}
