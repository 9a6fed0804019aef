import { ClusterWriter } from './ClusterWriter';
import { Manifest } from './Manifest';
import { POOL_KEY, Project } from './projectManifests';

const SELECTOR_PLUGINS = {
  openshift: 'scheduling.openshift.io/OriginPodNodeEnvironment',
  kubernetes: 'PodNodeSelector',
};

interface AdmittedPod {
  spec?: {
    nodeSelector?: Record<string, string>;
    tolerations?: Array<{ key?: string; value?: string }>;
  };
}

/** Dry-runs a pod in the project, and names each admission plugin that left it untouched. */
export async function ignoredAdmissionPlugins(
  project: Project,
  writer: ClusterWriter,
): Promise<string[]> {
  const { pool, flavour } = project;
  const { spec } = await writer.admit<AdmittedPod>(trialPod(project));
  const selects = Object.entries(pool.selector).every(
    ([key, value]) => spec?.nodeSelector?.[key] === value,
  );
  const tolerates = spec?.tolerations?.some(
    ({ key, value }) => key === POOL_KEY && value === pool.name,
  );
  return [
    ...(selects ? [] : [SELECTOR_PLUGINS[flavour]]),
    ...(tolerates ? [] : ['PodTolerationRestriction']),
  ];
}

// Fits the restricted Pod Security Standard, and has the requests that a quota demands.
function trialPod({ input, flavour }: Project): Manifest {
  const resources = { cpu: '1m', memory: '1M' };
  return {
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: { name: 'berth-confinement-trial', namespace: input.name },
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
          image: 'registry.k8s.io/pause:3.10',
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
