import { Flavour } from '../client/ClusterReader';
import { Manifest } from '../client/Manifest';
import { Toleration } from '../client/nodeAffinity';
import { hasLabels } from '../client/nodeSelectors';
import { SELECTOR_PLUGINS } from '../client/wellKnownNames';
import { TrialPodConfig } from '../config/readTrialPod';

/** What admission may add to a trial pod. */
export interface AdmittedPod {
  spec?: {
    nodeSelector?: Record<string, string>;
    tolerations?: Toleration[];
  };
}

/** The admission plugins that did not give a trial pod what its project asks for. */
export function ignoredPlugins(
  { spec }: AdmittedPod,
  project: {
    flavour: Flavour;
    selector: Record<string, string>;
    tolerations: Toleration[];
  },
): string[] {
  const selects = hasLabels(spec?.nodeSelector, project.selector);
  const tolerates = project.tolerations.every(({ key, value }) =>
    spec?.tolerations?.some(each => each.key === key && each.value === value),
  );
  return [
    ...(selects ? [] : [SELECTOR_PLUGINS[project.flavour]]),
    ...(tolerates ? [] : ['PodTolerationRestriction']),
  ];
}

/** A pod for a dry run. It fits the restricted Pod Security Standard, and has the requests that a quota demands. */
export function trialPod(
  namespace: string,
  flavour: Flavour,
  { image, labels, resources }: TrialPodConfig,
): Manifest {
  return {
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: { name: 'berth-confinement-trial', namespace, labels },
    spec: {
      automountServiceAccountToken: false,
      securityContext: {
        runAsNonRoot: true,
        // OpenShift fills in the profile itself, and its older versions refuse a pod that sets one.
        ...(flavour === 'kubernetes' && {
          seccompProfile: { type: 'RuntimeDefault' },
        }),
      },
      containers: [
        {
          name: 'trial',
          image,
          resources: { requests: resources, limits: resources },
          securityContext: {
            allowPrivilegeEscalation: false,
            capabilities: { drop: ['ALL'] },
          },
        },
      ],
    },
  };
}
