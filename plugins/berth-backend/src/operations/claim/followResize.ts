import { setTimeout } from 'node:timers/promises';
import { OperationCheck, Size } from '@berth/backstage-plugin-berth-common';
import { ClusterError } from '../../connection/ClusterError';
import { resizeProgressOf } from '../../kubernetes/resizers/resizeProgressOf';
import { ClaimFacts } from '../../kubernetes/resources/ClaimFacts';
import { ClaimObserver } from '../../kubernetes/write/expansion/ClaimObserver';
import { describeOutcome } from './describeOutcome';

const POLL_MILLISECONDS = 500;

/** Watches a claim until it has the size, waiting cannot help, or the time is up. */
export async function followResize(options: {
  observer: ClaimObserver;
  before: ClaimFacts;
  size: Size;
  deadline: number;
}): Promise<OperationCheck> {
  const { observer, before, size, deadline } = options;
  const { namespace, name, uid } = before.claim;
  try {
    for (;;) {
      const claim = await observer.claim(namespace, name);
      if (claim?.uid !== uid) {
        const message = `${name} was deleted in the meantime.`;
        return { name: 'resize', status: 'failed', message };
      }
      // Only the claim is read on each round. The rest is read once, for the report.
      if (Date.now() >= deadline || hasSettled({ ...before, claim }, size)) {
        const facts = await observer.factsOf(claim, before.resizer);
        return { name: 'resize', ...describeOutcome(facts, size) };
      }
      await setTimeout(POLL_MILLISECONDS);
    }
  } catch (error) {
    if (!(error instanceof ClusterError)) {
      throw error;
    }
    // The size is stored, so this is no failure of the operation.
    return {
      name: 'resize',
      status: 'not-checked',
      message: `${size.quantity} has been asked for, but Berth could not follow the resize. ${error.message}`,
    };
  }
}

function hasSettled(facts: ClaimFacts, { bytes }: Size): boolean {
  const {
    capacityBytes = 0,
    requestedBytes,
    allocatedBytes = bytes,
  } = facts.claim;
  if (capacityBytes >= bytes) {
    return true;
  }
  // Until the resizer has tried this size, the status tells of an earlier one.
  if (requestedBytes !== bytes || allocatedBytes !== bytes) {
    return false;
  }
  const stage = resizeProgressOf(facts)?.stage;
  return (
    stage === 'infeasible' ||
    stage === 'needs-detach' ||
    // Under a running pod, the kubelet may yet grow the file system.
    (stage === 'needs-mount' && facts.pods?.length === 0)
  );
}
