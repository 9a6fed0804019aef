import { formatSize, Size } from '@berth/backstage-plugin-berth-common';
import { resizeProgressOf } from '../../kubernetes/resizers/resizeProgressOf';
import { ClaimFacts } from '../../kubernetes/resources/ClaimFacts';
import { Verdict } from '../runChecks';

/** Whether a size is a step up. It is compared with the request and the capacity, as drivers round up. */
export function judgeSize(options: {
  size: Size;
  facts: ClaimFacts;
  declaredBytes?: number;
  limitBytes?: number;
}): Verdict & { repeat?: boolean } {
  const { size, facts, declaredBytes = 0, limitBytes = Infinity } = options;
  const { name, requestedBytes = 0, capacityBytes = 0 } = facts.claim;
  const { bytes, quantity } = size;
  const asked = Math.max(requestedBytes, declaredBytes);
  if (bytes === declaredBytes && bytes === asked) {
    return { repeat: true, message: `${quantity} has been asked for already.` };
  }
  if (bytes < capacityBytes && bytes !== requestedBytes) {
    return {
      failure: 'invalid',
      message: `${quantity} (${formatSize(bytes)}) is less than the ${formatSize(capacityBytes)} that ${name} has, and a claim cannot shrink. Give the new total size.`,
    };
  }
  // The way out of a size that the driver refused is a smaller one.
  const retreat =
    bytes > capacityBytes && resizeProgressOf(facts)?.stage === 'infeasible';
  if (bytes < asked && !retreat) {
    return {
      failure: 'conflict',
      message: `${formatSize(asked)} has been asked for already. Give that size or a larger one.`,
    };
  }
  if (bytes > limitBytes) {
    return {
      failure: 'invalid',
      message: `${quantity} is over the limit of ${formatSize(limitBytes)} (write.maxVolumeSize).`,
    };
  }
  return {
    message: `${name} has ${formatSize(capacityBytes)}, and is to have ${formatSize(bytes)}.`,
  };
}
