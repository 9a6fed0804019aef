import { NodeSetFacts } from '../../kubernetes/projects/NodeSetFacts';
import { kubectl } from '../kubernetes/kubectl';
import { listInWords } from '../listInWords';
import { Rule } from '../Rule';

export const selectorConflict: Rule<NodeSetFacts> = ({ project, selector }) =>
  project?.conflicts.length
    ? {
        code: 'selector-conflict',
        severity: 'critical',
        summary: `The pods of ${listInWords(project.conflicts)} are refused, because their nodeSelector contradicts the project's ${selector}.`,
        fix: {
          description:
            "Take the contradicting labels out of the pod template's nodeSelector. The project adds its own.",
          command: project.conflicts
            .map(workload => kubectl(project, 'edit', workload))
            .join('\n'),
        },
      }
    : undefined;
