import { Rule } from '../Rule';
import { editPolicy } from './editPolicy';
import { PoolSubject } from './PoolSubject';

export const policyDryRun: Rule<PoolSubject> = subject =>
  subject.pool.dryRun
    ? {
        code: 'policy-dry-run',
        severity: 'warning',
        summary: `The policy ${subject.pool.id} is a dry run, so the autoscaler only logs what it would do.`,
        fix: editPolicy('Remove dry-run from the target', subject),
      }
    : undefined;
