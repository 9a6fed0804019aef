import { NodeSetFacts } from '../../kubernetes/projects/NodeSetFacts';
import { kubectl } from '../kubernetes/kubectl';
import { listInWords } from '../listInWords';
import { Rule } from '../Rule';

const MOST_COMMANDS = 10;

export const intruderPod: Rule<NodeSetFacts> = ({ intruders, pool }) => {
  const { items = [], hidden = 0 } = intruders ?? {};
  const count = items.length + hidden;
  if (count === 0) {
    return undefined;
  }
  const names = listInWords(items.map(pod => `${pod.namespace}/${pod.name}`));
  const lead =
    count === 1
      ? `A pod of a namespace with no claim to the pool ${pool} is on its nodes`
      : `${count} pods of namespaces with no claim to the pool ${pool} are on its nodes`;
  const naming = hidden > 0 ? `, among them ${names}` : `: ${names}`;
  return {
    code: 'intruder-pod',
    severity: 'warning',
    summary: `${lead}${names && naming}.`,
    fix: {
      description: names
        ? 'A taint and the guard stop only new pods. Once both are in place, delete these: a controller makes its pods again elsewhere, but a bare pod is gone for good.'
        : 'A taint and the guard stop only new pods. Ask the owner of the pool to have these moved.',
      command:
        items
          .slice(0, MOST_COMMANDS)
          .map(pod => kubectl(pod, 'delete', 'pod', pod.name))
          .join('\n') || undefined,
    },
  };
};
