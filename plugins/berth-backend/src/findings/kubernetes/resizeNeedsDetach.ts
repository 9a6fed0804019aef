import { resizeProgressOf } from '../../kubernetes/resizers/resizeProgressOf';
import { ClaimFacts } from '../../kubernetes/resources/ClaimFacts';
import { listInWords } from '../listInWords';
import { Rule } from '../Rule';
import { describeGrowth } from './describeGrowth';
import { kubectl } from './kubectl';

export const resizeNeedsDetach: Rule<ClaimFacts> = facts => {
  const { claim, pods = [], attachedTo = [] } = facts;
  if (resizeProgressOf(facts)?.stage !== 'needs-detach') {
    return undefined;
  }
  const users = pods.filter(pod => pod.nodeName).map(pod => pod.name);
  const holder =
    users.length > 0
      ? `in use by ${listInWords(users)}`
      : `attached to ${listInWords(attachedTo)}`;
  return {
    code: 'resize-needs-detach',
    severity: 'warning',
    summary: `${describeGrowth(claim)} has to wait, because ${facts.driver ?? 'its driver'} expands only detached volumes and this one is ${holder}.`,
    fix: {
      description:
        'Scale whatever mounts it to zero, wait until the claim shows FileSystemResizePending or its new size, and scale up again. A restart alone is too quick.',
      command: kubectl(claim, 'describe', 'pvc', claim.name),
    },
  };
};
