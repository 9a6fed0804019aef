import { nomadCommand } from '../nomad/nomadCommand';
import { Rule } from '../Rule';
import { PoolSubject } from './PoolSubject';

export const poolPaused: Rule<PoolSubject> = ({ pool, policy, region }) => {
  const { draining, initializing } =
    (pool.enabled !== false && policy?.waitsFor) || {};
  const node = pool.nodes?.find(
    each =>
      (draining && each.draining) ||
      (initializing && each.status === 'initializing'),
  );
  return (
    node && {
      code: 'pool-paused',
      // Every move of the autoscaler passes through this state.
      severity: 'info',
      summary: `${pool.id} does not scale while ${node.name} is ${node.draining ? 'draining' : 'initializing'}.`,
      fix: {
        description:
          'This usually passes by itself. If it lasts, see what holds the node up.',
        command: nomadCommand('node status', { region }, node.id),
      },
    }
  );
};
