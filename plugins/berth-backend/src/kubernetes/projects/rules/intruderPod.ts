import { listInWords } from '@berth/backstage-plugin-berth-node';
import { kubectl } from '../../client/kubectl';
import { NODE_SET_TYPES, NodeSetRule } from '../NodeSetFacts';
import { HOW_TO_EXEMPT } from './daemonSetAdvice';

const MOST_COMMANDS = 10;

export const intruderPod: NodeSetRule = {
  code: 'intruder-pod',
  title: 'Pods of other namespaces are on the pool',
  description:
    'An unfinished pod is on the pool, and its namespace is not exempt, not labelled for the pool and not one of its projects. The pod is named only to a viewer who may read its namespace. Delete it, once the taint and the guard keep it from coming back. Berth never offers to delete the pod of a DaemonSet, or one in the namespace of a node agent.',
  severities: ['warning'],
  types: NODE_SET_TYPES,
  evaluate({ facts: { intruders, pool } }) {
    const { items = [], hidden = 0 } = intruders ?? {};
    const count = items.length + hidden;
    if (count === 0) {
      return pool && !intruders ? 'unknown' : undefined;
    }
    const names = listInWords(items.map(pod => `${pod.namespace}/${pod.name}`));
    const lead =
      count === 1
        ? `A pod of a namespace that may not use the pool ${pool} is on its nodes`
        : `${count} pods of namespaces that may not use the pool ${pool} are on its nodes`;
    const naming = hidden > 0 ? `, among them ${names}` : `: ${names}`;
    // Deleting a driver's or a storage agent's pod takes away the node's GPUs or volumes.
    const kept = items.filter(pod => pod.daemonSet ?? pod.nearAgent);
    const others = items.filter(pod => !kept.includes(pod));
    const advice = [
      'A taint and the guard stop only new pods.',
      !names && 'Ask the owner of the pool to have these moved.',
      others.length > 0 &&
        `Once both are in place, delete ${kept.length > 0 ? 'those in the command' : 'these'}: a controller makes its pods again elsewhere, but a bare pod is gone for good.`,
      kept.length > 0 &&
        `Look at the pods of ${listInWords(kept.map(pod => pod.namespace))} yourself, since a DaemonSet there may be a driver or a storage agent. If the nodes need one, ${HOW_TO_EXEMPT}.`,
    ];
    return {
      summary: `${lead}${names && naming}.`,
      fix: {
        description: advice.filter(Boolean).join(' '),
        command:
          others
            .slice(0, MOST_COMMANDS)
            .map(pod => kubectl(pod, 'delete', 'pod', pod.name))
            .join('\n') || undefined,
      },
    };
  },
};
