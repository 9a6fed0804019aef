import { resizeProgressOf } from '../../kubernetes/resizers/resizeProgressOf';
import { ClaimFacts } from '../../kubernetes/resources/ClaimFacts';
import { Rule } from '../Rule';
import { describeGrowth } from './describeGrowth';
import { kubectl } from './kubectl';

export const resizeFailed: Rule<ClaimFacts> = facts => {
  const { claim } = facts;
  const progress = resizeProgressOf(facts);
  if (progress?.stage !== 'infeasible') {
    return undefined;
  }
  return {
    code: 'resize-failed',
    severity: 'critical',
    summary: `${describeGrowth(claim)} was refused by ${facts.driver ?? 'its driver'}${progress.error ? ` with "${progress.error}"` : ''}.`,
    fix: {
      description:
        'If the size is the cause, request a smaller one that is still above the present capacity. Where the cluster refuses that, or the cause is another, ask an administrator.',
      command: kubectl(claim, 'describe', 'pvc', claim.name),
    },
  };
};
