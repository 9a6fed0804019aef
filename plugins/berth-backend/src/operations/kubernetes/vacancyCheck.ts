import { describeManifest, Manifest } from '../../kubernetes/write/Manifest';
import { Standing } from '../../kubernetes/write/standingOf';
import { Check } from '../runChecks';

/** Passes when the name is free, or holds what this same input made. */
export function vacancyCheck(
  name: string,
  manifest: Manifest,
  cluster: { inspect(manifest: Manifest): Promise<Standing> },
): Check {
  return {
    name,
    async run() {
      const standing = await cluster.inspect(manifest);
      if (standing.state === 'conflict') {
        return { failure: 'conflict', message: standing.reason };
      }
      const state =
        standing.state === 'absent'
          ? 'does not exist yet'
          : 'is already as asked';
      return { message: `${describeManifest(manifest)} ${state}.` };
    },
  };
}
