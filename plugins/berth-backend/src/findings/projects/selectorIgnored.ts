import { NodeSetFacts } from '../../kubernetes/projects/NodeSetFacts';
import {
  SELECTOR_ANNOTATIONS,
  SELECTOR_PLUGINS,
} from '../../kubernetes/projects/placementKeys';
import { Rule } from '../Rule';
import { shellCommand } from '../shellCommand';

export const selectorIgnored: Rule<NodeSetFacts> = ({ project }) => {
  if (project?.trial.outcome !== 'ignored') {
    return undefined;
  }
  const { flavour, selector } = project.restriction;
  const { clusterFlavour } = project.trial;
  const upstream = SELECTOR_ANNOTATIONS.kubernetes;
  const found = {
    code: 'selector-ignored',
    severity: 'critical',
    summary: `The cluster ignores the annotation ${SELECTOR_ANNOTATIONS[flavour]}, so pods of ${project.namespace} can run on any node.`,
  } as const;

  if (flavour === 'openshift' && clusterFlavour === 'kubernetes') {
    const description = `Only OpenShift reads that annotation. Set ${upstream}, which needs the admission plugin ${SELECTOR_PLUGINS.kubernetes}.`;
    const command = shellCommand(
      ...['kubectl', 'annotate', 'namespace', project.namespace],
      ...[`${upstream}=${selector}`, '--overwrite'],
    );
    return { ...found, fix: { description, command } };
  }
  const description =
    flavour === 'openshift'
      ? `OpenShift skips a namespace that also has ${upstream}, even an empty one. Remove that, or else turn on the admission plugin ${SELECTOR_PLUGINS.openshift}.`
      : `Start the API server with --enable-admission-plugins=${SELECTOR_PLUGINS.kubernetes}.`;
  return { ...found, fix: { description } };
};
