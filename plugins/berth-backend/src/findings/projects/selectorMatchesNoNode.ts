import { NodeSetFacts } from '../../kubernetes/projects/NodeSetFacts';
import { Rule } from '../Rule';
import { shellCommand } from '../shellCommand';

const code = 'selector-matches-no-node';

export const selectorMatchesNoNode: Rule<NodeSetFacts> = facts => {
  const { project, selector, nodes } = facts;
  if (project && !project.restriction.labels) {
    return {
      code,
      severity: 'critical',
      summary: `The selector ${selector} is malformed, so a cluster that acts on it refuses every pod of ${project.namespace}.`,
      fix: {
        description:
          'Write the annotation as key=value, with commas between pairs.',
        command: shellCommand(
          'kubectl',
          'edit',
          'namespace',
          project.namespace,
        ),
      },
    };
  }
  return nodes?.length === 0
    ? {
        code,
        severity: project ? 'critical' : 'warning',
        summary: `No node has the labels ${selector}, so no pod that needs them can run.`,
        fix: {
          description: 'Add or label nodes, or correct the selector.',
          command: 'kubectl get nodes --show-labels',
        },
      }
    : undefined;
};
