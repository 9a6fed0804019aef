import { shellCommand } from '@berth/backstage-plugin-berth-node';
import {
  SELECTOR_ANNOTATIONS,
  SELECTOR_PLUGINS,
} from '../../client/wellKnownNames';
import { NodeSetRule } from '../NodeSetFacts';

export const selectorIgnored: NodeSetRule = {
  code: 'selector-ignored',
  title: "The cluster ignores the project's node selector",
  description:
    "A trial pod was admitted without the project's selector. Trying one needs the write credential. Turn on the admission plugin, or use the annotation that this cluster reads.",
  severities: ['critical'],
  types: ['restricted-project'],
  evaluate({ facts: { project } }) {
    if (project?.trial.outcome !== 'ignored') {
      return project?.trial.outcome === 'applied' ? undefined : 'unknown';
    }
    const { flavour, selector } = project.restriction;
    const { clusterFlavour } = project.trial;
    const upstream = SELECTOR_ANNOTATIONS.kubernetes;
    const found = {
      summary: `The cluster ignores the annotation ${SELECTOR_ANNOTATIONS[flavour]}, so pods of ${project.namespace} can run on any node.`,
    };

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
        : `Start the API server with --enable-admission-plugins=${SELECTOR_PLUGINS.kubernetes}. Where the platform does not allow that, as on EKS, put the selector in each pod template and remove the annotation, or delete the namespace if it is not in use.`;
    return { ...found, fix: { description } };
  },
};
