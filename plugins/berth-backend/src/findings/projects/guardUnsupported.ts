import { NodeSetFacts } from '../../kubernetes/projects/NodeSetFacts';
import { Rule } from '../Rule';

export const guardUnsupported: Rule<NodeSetFacts> = ({ guard }) =>
  guard.state === 'unsupported'
    ? {
        code: 'guard-unsupported',
        severity: 'info',
        summary:
          'The cluster is too old for admission policies, so a taint is all that can keep other pods off these nodes.',
        fix: {
          description:
            'Upgrade to Kubernetes 1.30 or OpenShift 4.17, then apply deploy/kubernetes/guard.',
          command: 'kubectl version',
        },
      }
    : undefined;
