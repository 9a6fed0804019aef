import { OperationCheck, Size } from '@berth/backstage-plugin-berth-common';
import { ClaimFacts } from '../../kubernetes/resources/ClaimFacts';
import { ClaimExpander } from '../../kubernetes/write/expansion/ClaimExpander';
import { Check, Verdict } from '../runChecks';
import { judgeAttachment, judgeClass, judgeResizer } from './judgeDriver';

/** The checks before a size is changed, and those that Berth cannot see enough to make. */
export function expansionChecks(options: {
  facts: ClaimFacts;
  size: Size;
  sizeVerdict: Verdict;
  expander: ClaimExpander;
}): { checks: Check[]; unmade: OperationCheck[] } {
  const { facts, size, sizeVerdict, expander } = options;
  const grows = size.bytes > (facts.claim.capacityBytes ?? 0);
  const verdicts = Object.entries({
    claim: judgeClaim(facts),
    size: sizeVerdict,
    ...(grows && {
      'storage-class': judgeClass(facts),
      resizer: judgeResizer(facts),
      attachment: judgeAttachment(facts),
    }),
  });
  const quota: Check = {
    name: 'quota',
    async run() {
      const objection = await expander.objectionTo(facts.claim, size);
      return objection
        ? { failure: 'invalid', message: objection }
        : { message: 'Quotas and limit ranges admit that size, in a dry run.' };
    },
  };
  // The server would only say the same again, less clearly.
  const refused = verdicts.some(
    ([name, verdict]) =>
      verdict?.failure && ['claim', 'size', 'storage-class'].includes(name),
  );
  return {
    checks: [
      ...verdicts.flatMap(([name, verdict]) =>
        verdict ? { name, run: async () => verdict } : [],
      ),
      ...(refused ? [] : [quota]),
    ],
    unmade: verdicts
      .filter(([, verdict]) => !verdict)
      .map(([name]) => ({
        name,
        status: 'not-checked',
        message: 'Berth cannot see this on the cluster.',
      })),
  };
}

function judgeClaim({ claim }: ClaimFacts): Verdict {
  if (claim.deleting) {
    return { failure: 'conflict', message: `${claim.name} is being deleted.` };
  }
  return claim.phase === 'Bound'
    ? { message: `${claim.name} is bound.` }
    : {
        failure: 'conflict',
        message: `${claim.name} is ${claim.phase}, and only a bound claim can grow. Its page says what it waits for.`,
      };
}
