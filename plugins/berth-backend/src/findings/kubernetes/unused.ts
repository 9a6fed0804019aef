import { ClaimFacts } from '../../kubernetes/resources/ClaimFacts';
import { Rule } from '../Rule';
import { kubectl } from './kubectl';

export const unused: Rule<ClaimFacts> = ({ claim, referredTo }) =>
  // An operator makes pods for its claims without any template that Berth reads.
  claim.phase === 'Bound' && referredTo === false && !claim.owned
    ? {
        code: 'unused',
        severity: 'info',
        summary: `No pod or workload in ${claim.namespace} refers to ${claim.name}.`,
        fix: {
          description:
            'Mount it, or find out whether its data is still needed before anyone deletes it.',
          command: kubectl(claim, 'describe', 'pvc', claim.name),
        },
      }
    : undefined;
