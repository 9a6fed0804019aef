import { Rule } from '../Rule';
import { editPolicy } from './editPolicy';
import { PoolSubject } from './PoolSubject';

export const policyUnreadable: Rule<PoolSubject> = subject => {
  const { unreadable } = subject;
  if (!unreadable) {
    return undefined;
  }
  const what =
    unreadable.name === undefined
      ? unreadable.file
      : `a policy ${unreadable.name} in ${unreadable.file}`;
  return {
    code: 'policy-unreadable',
    severity: 'warning',
    summary: `Berth cannot read ${what}: ${unreadable.reason.replace(/\.$/, '')}.`,
    fix: editPolicy(
      'The autoscaler refuses a whole file for one error. Correct it',
      { ...subject, policy: undefined },
    ),
  };
};
