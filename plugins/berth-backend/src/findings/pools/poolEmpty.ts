import { countNodes } from '../../autoscaling';
import { nomadCommand } from '../nomad/nomadCommand';
import { Rule } from '../Rule';
import { PoolSubject } from './PoolSubject';

export const poolEmpty: Rule<PoolSubject> = ({ pool, region }) => {
  const { id, nodes, min, enabled, checks } = pool;
  const measuresItself = checks.some(({ resource }) => resource !== undefined);
  // A pool that may shrink to nothing, and grows by another metric, is empty by design.
  if (
    !nodes ||
    countNodes(nodes) > 0 ||
    enabled === false ||
    !(measuresItself || (min ?? 0) > 0)
  ) {
    return undefined;
  }
  return {
    code: 'pool-empty',
    severity: 'critical',
    summary: measuresItself
      ? `${id} has no nodes, and nomad-apm cannot measure an empty pool, so it will not grow by itself.`
      : `${id} has no nodes, though its minimum is ${min}.`,
    fix: {
      description:
        "If its servers exist, check that their clients join with the policy's node_class, datacenter and node_pool. If not, start the first one by hand.",
      command: nomadCommand('node status', { region }),
    },
  };
};
