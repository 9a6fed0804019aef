import { listInWords, shellCommand } from '@berth/backstage-plugin-berth-node';
import { POOL_KEY } from '../../client/wellKnownNames';
import { NODE_SET_TYPES, NodeSetRule } from '../NodeSetFacts';
import { letIn, nameDaemonSets } from './daemonSetAdvice';

export const nodeUntainted: NodeSetRule = {
  code: 'node-untainted',
  title: "A node lacks its pool's taint",
  description:
    'A node of a pool lacks the taint `berth/pool=<pool>:NoSchedule`. The finding lists the DaemonSets that the taint would lock out. Let in those that the nodes need, then add it with `kubectl taint`. The taint is not in the command while one of them may be a node agent whose namespace is not exempt, or for a viewer who cannot see them all.',
  severities: ['warning'],
  types: NODE_SET_TYPES,
  evaluate({ facts: { pool, nodes, lockedOut } }) {
    if (pool && !nodes) {
      return 'unknown';
    }
    const names = (nodes ?? [])
      .filter(node => node.taintedFor !== pool)
      .map(node => node.name);
    if (!pool || names.length === 0) {
      return undefined;
    }
    const taint = `${POOL_KEY}=${pool}:NoSchedule`;
    const missing = `The taint ${taint} is missing on ${listInWords(names)}.`;
    if (!lockedOut) {
      return {
        summary: `${missing} Berth cannot read which DaemonSets it would lock out.`,
        fix: {
          description:
            "Before you add it, see that the nodes' drivers and storage agents tolerate it. Berth lists them once it may list and watch daemonsets and namespaces.",
          command: 'kubectl get daemonsets --all-namespaces',
        },
      };
    }
    const atRisk = lockedOut.filter(({ byTaint }) => byTaint.soon);
    const summary = `${missing} It would lock out ${atRisk.length > 0 ? nameDaemonSets(atRisk) : 'no DaemonSet'}.`;
    if (atRisk.some(({ named }) => !named)) {
      const description =
        'Ask the owner of the pool to add it, after letting in the DaemonSets that the nodes need.';
      return { summary, fix: { description } };
    }
    const { undecided, notes, commands } = letIn(atRisk, pool);
    const addTaint = shellCommand(
      'kubectl',
      'taint',
      'nodes',
      ...names,
      taint,
      '--overwrite',
    );
    // One click must not lock out what may be a GPU driver.
    const mustWait = undecided.some(({ isAgent }) => isAgent);
    return {
      summary,
      fix: {
        description: [
          ...notes,
          mustWait
            ? `When the nodes need none of those left, run: ${addTaint}`
            : 'Add the taint here, and in whatever makes these nodes. A project made by hand needs the label and the toleration of the pool first.',
        ].join(' '),
        command:
          [...commands, ...(mustWait ? [] : [addTaint])].join('\n') ||
          undefined,
      },
    };
  },
};
