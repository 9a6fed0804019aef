import {
  isMeantToBeExclusive,
  NODE_SET_TYPES,
  NodeSetFacts,
  NodeSetRule,
} from '../NodeSetFacts';
import { nameDaemonSets } from './daemonSetAdvice';

export const poolNotExclusive: NodeSetRule = {
  code: 'pool-not-exclusive',
  title: 'Other namespaces can use the nodes',
  description:
    'The verdict "Others are kept off" is `open` or `taint-only`, for a configured pool or nodes that all have the label or taint `berth/pool`. Taint the nodes, and install the guard from `deploy/kubernetes/guard`.',
  severities: ['warning'],
  types: NODE_SET_TYPES,
  evaluate({ facts }) {
    const { state } = facts.othersKeptOff;
    if (facts.nodes && !isMeantToBeExclusive(facts)) {
      return undefined;
    }
    if (state !== 'open' && state !== 'taint-only') {
      return state === 'unknown' ? 'unknown' : undefined;
    }
    const which =
      state === 'open' ? 'Any pod' : 'A pod with the right toleration';
    return {
      summary: `${which}, of any namespace, can run on nodes that match ${facts.selector}.`,
      fix: { description: remedyFor(facts) },
    };
  },
};

function remedyFor(facts: NodeSetFacts): string {
  const { pool, nodes = [], guard, lockedOut = [] } = facts;
  if (!pool) {
    return "Make these nodes one of the nodePools in Berth's config. Berth then lists the DaemonSets that a taint would lock out. Let those in, taint the nodes, and install deploy/kubernetes/guard.";
  }
  const refused = lockedOut.filter(({ byGuard }) => byGuard);
  const steps = [
    nodes.some(node => node.taintedFor !== pool) &&
      "Give every node the pool's taint, after letting in the DaemonSets that the finding about that taint lists.",
    guard.state === 'incomplete' &&
      refused.length > 0 &&
      `The guard would refuse the pods of ${nameDaemonSets(refused)} on every node, so first exempt the namespaces of those that are needed.`,
    guard.state === 'incomplete' &&
      "Follow the steps in Berth's docs/guard.md to apply deploy/kubernetes/guard, whose bindings deny and do not only warn.",
    guard.state === 'unsupported' &&
      'Upgrade the cluster, so that it can run the guard.',
  ];
  return steps.filter(Boolean).join(' ');
}
