import {
  formatSize,
  OperationCheck,
  Size,
} from '@berth/backstage-plugin-berth-common';
import { describeGrowth } from '../../findings/kubernetes/describeGrowth';
import { resizeFailed } from '../../findings/kubernetes/resizeFailed';
import { resizeNeedsDetach } from '../../findings/kubernetes/resizeNeedsDetach';
import { resizeNeedsRestart } from '../../findings/kubernetes/resizeNeedsRestart';
import { resizeStalled } from '../../findings/kubernetes/resizeStalled';
import { judge } from '../../findings/Rule';
import { ClaimFacts } from '../../kubernetes/resources/ClaimFacts';

const RULES = [
  resizeFailed,
  resizeStalled,
  resizeNeedsDetach,
  resizeNeedsRestart,
];

/** Where an expansion stands, in the words of the claim's own findings. */
export function describeOutcome(
  facts: ClaimFacts,
  size: Size,
): Omit<OperationCheck, 'name'> {
  const { name, capacityBytes = 0, requestedBytes = 0 } = facts.claim;
  if (capacityBytes >= size.bytes) {
    return {
      status: 'passed',
      message: `Done: ${name} has ${formatSize(capacityBytes)}.`,
    };
  }
  if (requestedBytes < size.bytes) {
    return {
      status: 'pending',
      message: `The Workload asks for ${size.quantity}, and its supply chain has not delivered that yet. ${name} still has ${formatSize(capacityBytes)}. If it stays so, look at the Workload and its Deliverable.`,
    };
  }
  const [finding] = judge(RULES, facts);
  if (!finding) {
    return {
      status: 'pending',
      message: `${describeGrowth(facts.claim)} is still under way. The claim's page follows it from here.`,
    };
  }
  const { code, summary, fix } = finding;
  const template = fix.template
    ? ` See the template ${fix.template.name}.`
    : '';
  return {
    status: code.startsWith('resize-needs-') ? 'pending' : 'failed',
    message: `${summary} ${fix.description}${template}`,
  };
}
