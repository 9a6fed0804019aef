import { NotFoundError } from '@backstage/errors';
import {
  ClaimExpandInput,
  claimExpandOperation,
  OperationCheck,
} from '@berth/backstage-plugin-berth-common';
import { Operation } from '../Operation';
import { authorizeClaim } from './authorizeClaim';
import { expansionChecks } from './expansionChecks';
import { followResize } from './followResize';
import { judgeSize } from './judgeSize';

// Proxies commonly end a request after 60 seconds.
const LONGEST_FOLLOW_MILLISECONDS = 40_000;

export const expandClaim: Operation<ClaimExpandInput> = {
  definition: claimExpandOperation,

  async plan(input, context) {
    const { cluster, namespace, id, size } = input;
    const { grace } = context.config.timing;
    const entityRef = await authorizeClaim(input, context);
    const target = context.kubernetes.get(cluster);
    const { observer } = target;
    const expander = target.expanderFor(namespace);
    const claim = await observer.claim(namespace, id);
    if (!claim) {
      throw new NotFoundError(`The claim ${id} has been deleted.`);
    }
    const [facts, checked] = await Promise.all([
      observer.factsOf(claim),
      expander.declarationOf(claim),
    ]);
    const { repeat, ...sizeVerdict } = judgeSize({
      size,
      facts,
      declaredBytes: checked.bytes,
      limitBytes: target.config.write?.maxVolumeBytes,
    });
    const readBack = () =>
      followResize({
        observer,
        before: facts,
        size,
        deadline: Date.now() + Math.min(grace, LONGEST_FOLLOW_MILLISECONDS),
      });
    if (repeat) {
      return {
        entityRef,
        checks: [{ name: 'size', run: async () => sizeVerdict }],
        rehearse: async () => [],
        apply: async () => ({ changed: false }),
        readBack,
      };
    }

    const { checks, unmade } = expansionChecks({
      facts,
      size,
      sizeVerdict,
      expander,
    });
    const report = (name: string, opening: string): OperationCheck[] => [
      ...unmade,
      {
        name,
        status: 'passed',
        message: `${opening} ${checked.description} to ${size.quantity}.`,
      },
    ];
    return {
      entityRef,
      checks,
      async rehearse() {
        await expander.declare({ claim, checked, size, dryRun: true });
        return report('dry-run', 'The cluster would let Berth set');
      },
      async apply() {
        const changed = await expander.declare({ claim, checked, size });
        const opening = changed ? 'Berth set' : 'Someone else has just set';
        return { changed, checks: report('request', opening) };
      },
      readBack,
    };
  },
};
