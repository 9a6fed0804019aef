import {
  isMeantToBeExclusive,
  NODE_SET_TYPES,
  NodeSetRule,
} from '../NodeSetFacts';

export const guardUnsupported: NodeSetRule = {
  code: 'guard-unsupported',
  title: 'The cluster cannot run the guard',
  description:
    'The cluster has no ValidatingAdmissionPolicy API. Upgrade to Kubernetes 1.30.',
  severities: ['info'],
  types: NODE_SET_TYPES,
  evaluate({ facts }) {
    return facts.guard.state === 'unsupported' && isMeantToBeExclusive(facts)
      ? {
          summary:
            'The cluster is too old for admission policies, so a taint is all that can keep other pods off these nodes.',
          fix: {
            description:
              "Upgrade to Kubernetes 1.30 or OpenShift 4.17; the command shows the server's version. Then apply deploy/kubernetes again, which confines Berth's write account, and follow the steps in Berth's docs/guard.md.",
            command: 'kubectl version',
          },
        }
      : undefined;
  },
};
