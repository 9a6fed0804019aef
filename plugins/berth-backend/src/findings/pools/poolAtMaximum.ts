import { countNodes } from '../../autoscaling';
import { Rule } from '../Rule';
import { editPolicy } from './editPolicy';
import { PoolSubject } from './PoolSubject';

export const poolAtMaximum: Rule<PoolSubject> = subject => {
  const {
    pool: { id, max, nodes },
    unbounded,
  } = subject;
  if (
    max === undefined ||
    !nodes ||
    countNodes(nodes) < max ||
    unbounded?.direction !== 'up'
  ) {
    return undefined;
  }
  return {
    code: 'pool-at-maximum',
    severity: 'warning',
    summary: `The checks of ${id} ask for ${unbounded.count} nodes, but it is at its maximum of ${max}.`,
    fix: editPolicy("If the cloud's quota allows, raise max", subject),
  };
};
