import { listInWords } from '../../findings/listInWords';
import { blameResizer } from '../../findings/kubernetes/resizeStalled';
import { resizerTemplateFor } from '../../findings/kubernetes/resizerTemplateFor';
import { isBroken } from '../../kubernetes/resizers/assessResizer';
import { ClaimFacts } from '../../kubernetes/resources/ClaimFacts';
import { Verdict } from '../runChecks';

// Each of these gives undefined where Berth cannot see enough to judge.

export function judgeClass({
  claim,
  storageClass,
}: ClaimFacts): Verdict | undefined {
  if (storageClass === 'none') {
    return {
      failure: 'invalid',
      message: `${claim.name} has no storage class that exists, so it cannot grow. Copy the data to a larger claim.`,
    };
  }
  if (storageClass?.expandable === false) {
    return {
      failure: 'invalid',
      message: `The class ${storageClass.name} does not allow expansion. Ask an administrator to set allowVolumeExpansion, or copy the data to a larger claim.`,
    };
  }
  return (
    storageClass && {
      message: `The class ${storageClass.name} allows expansion.`,
    }
  );
}

/** The API server accepts a size that nobody will provide, and does not take it back. */
export function judgeResizer(facts: ClaimFacts): Verdict | undefined {
  const { resizer, driver } = facts;
  if (!isBroken(resizer)) {
    return resizer.state === 'running'
      ? { message: `The resizer of ${driver} is running.` }
      : undefined;
  }
  const { because, description, mayLackResizer } = blameResizer(facts);
  const { template } = resizerTemplateFor(driver);
  // The finding's advice ends with what becomes of a request, and none has been made.
  const remedy = description.replace(/ The expansion then .*/, '');
  const overlay =
    template && mayLackResizer
      ? ` On TKG 1.3.0, the template ${template.name} writes that change.`
      : '';
  return {
    failure: 'conflict',
    message: `The expansion would stall: ${because}. ${remedy}${overlay}`,
  };
}

export function judgeAttachment(facts: ClaimFacts): Verdict | undefined {
  const { driver, expandsOffline, pods, attachedTo } = facts;
  if (!expandsOffline) {
    return { message: 'Its driver is not among the offlineExpansionDrivers.' };
  }
  const users = pods?.filter(pod => pod.nodeName).map(pod => pod.name) ?? [];
  if (users.length === 0 && !attachedTo?.length) {
    return pods && attachedTo && { message: 'The volume is detached.' };
  }
  const holder = users.length
    ? `in use by ${listInWords(users)}`
    : `attached to ${listInWords(attachedTo ?? [])}`;
  return {
    failure: 'conflict',
    message: `${driver} expands only detached volumes, and this one is ${holder}. Scale whatever mounts it to zero, run this again, and then scale up.`,
  };
}
