import { ClaimFacts } from '../../kubernetes/resources/ClaimFacts';
import { listInWords } from '../listInWords';
import { Rule } from '../Rule';
import { kubectl } from './kubectl';

// Pods on two nodes prove nothing: a volume that needs no attaching, such as NFS, serves both.
export const multiAttach: Rule<ClaimFacts> = ({
  claim,
  pods = [],
  attachedTo = [],
  outlasted,
}) => {
  if (
    attachedTo.length === 0 ||
    claim.accessModes.some(mode => mode.endsWith('Many'))
  ) {
    return undefined;
  }
  const placed = pods.filter(pod => pod.nodeName && !pod.deleting);
  const holders = placed.filter(pod => attachedTo.includes(pod.nodeName!));
  // With no holder that means to stay, the volume is changing nodes, which takes a while.
  const waiting = placed.find(
    pod =>
      !holders.includes(pod) && (holders.length > 0 || outlasted(pod.placedAt)),
  );
  if (!waiting) {
    return undefined;
  }
  const nodes = listInWords(attachedTo);
  const held =
    holders.length > 0
      ? `${listInWords(holders.map(pod => pod.name))} on ${nodes}`
      : nodes;
  return {
    code: 'multi-attach',
    severity: 'critical',
    summary: `The pod ${waiting.name} on ${waiting.nodeName} cannot start, because ${claim.name} attaches to one node at a time and is held by ${held}.`,
    fix:
      holders.length > 0
        ? {
            description:
              'Run one replica with the Recreate strategy, keep the pods on one node, or move to a ReadWriteMany claim.',
            command: kubectl(
              claim,
              'get',
              'pods',
              '--output=wide',
              waiting.name,
              ...holders.map(pod => pod.name),
            ),
          }
        : {
            description: `Ask an administrator why ${nodes} does not let go of it. Forcing it while that node still writes can corrupt the data.`,
            command: kubectl(
              claim,
              'describe',
              `pod/${waiting.name}`,
              ...attachedTo.map(node => `node/${node}`),
            ),
          },
  };
};
