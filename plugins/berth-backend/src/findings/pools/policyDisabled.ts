import { Rule } from '../Rule';
import { editPolicy } from './editPolicy';
import { PoolSubject } from './PoolSubject';

export const policyDisabled: Rule<PoolSubject> = subject =>
  subject.pool.enabled === false
    ? {
        code: 'policy-disabled',
        severity: 'warning',
        summary: `The policy ${subject.pool.id} is disabled, as is any that does not say otherwise, so its pool never scales.`,
        fix: editPolicy('Set enabled = true', subject),
      }
    : undefined;
