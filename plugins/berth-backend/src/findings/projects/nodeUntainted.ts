import { NodeSetFacts } from '../../kubernetes/projects/NodeSetFacts';
import { POOL_KEY } from '../../kubernetes/projects/placementKeys';
import { listInWords } from '../listInWords';
import { Rule } from '../Rule';
import { shellCommand } from '../shellCommand';

export const nodeUntainted: Rule<NodeSetFacts> = ({ pool, nodes = [] }) => {
  const names = nodes
    .filter(node => node.taintedFor !== pool)
    .map(node => node.name);
  if (!pool || names.length === 0) {
    return undefined;
  }
  const taint = `${POOL_KEY}=${pool}:NoSchedule`;
  return {
    code: 'node-untainted',
    severity: 'warning',
    summary: `The taint ${taint} is missing on ${listInWords(names)}.`,
    fix: {
      description:
        'Add it, and put it in whatever makes these nodes, so that a new one joins with it. A project made by hand needs the label and the toleration of the pool first.',
      command: shellCommand(
        'kubectl',
        'taint',
        'nodes',
        ...names,
        taint,
        '--overwrite',
      ),
    },
  };
};
