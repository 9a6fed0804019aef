import { KubernetesCollectionSpec } from '../sync/KubernetesCollectionSpec';
import { ObjectMeta } from '../sync/ObjectMeta';

/** Something that makes pods which mount claims. It refers to them even while it has no pod. */
export interface Controller {
  namespace: string;
  /** Its own, and those of its pods. */
  labelSets: Array<Record<string, string>>;
  claimNames: string[];
  /** A StatefulSet's claims are named `<stem>-<ordinal>`. */
  claimStems: string[];
}

interface Spec {
  template?: {
    metadata?: { labels?: Record<string, string> };
    spec?: {
      volumes?: Array<{ persistentVolumeClaim?: { claimName: string } }>;
    };
  };
  jobTemplate?: { spec?: Spec };
  volumeClaimTemplates?: Array<{ metadata?: { name?: string } }>;
}

function toItem(wire: {
  metadata: ObjectMeta;
  spec?: Spec;
}): Controller | undefined {
  const { metadata, spec = {} } = wire;
  const { template } = spec.jobTemplate?.spec ?? spec;
  const claimNames = (template?.spec?.volumes ?? []).flatMap(
    volume => volume.persistentVolumeClaim?.claimName ?? [],
  );
  const claimStems = (spec.volumeClaimTemplates ?? []).map(
    claim => `${claim.metadata?.name}-${metadata.name}`,
  );
  if (claimNames.length + claimStems.length === 0) {
    return undefined;
  }
  return {
    namespace: metadata.namespace ?? '',
    labelSets: [metadata.labels ?? {}, template?.metadata?.labels ?? {}],
    claimNames,
    claimStems,
  };
}

// ReplicaSets are left out: old ones stay, and name claims that their Deployment has given up.
export const controllers: KubernetesCollectionSpec<Controller>[] = [
  { apiVersion: 'apps/v1', plural: 'deployments' },
  { apiVersion: 'apps/v1', plural: 'statefulsets' },
  { apiVersion: 'apps/v1', plural: 'daemonsets' },
  { apiVersion: 'batch/v1', plural: 'jobs' },
  { apiVersion: 'batch/v1', plural: 'cronjobs', optional: true },
  // The only version before Kubernetes 1.21.
  { apiVersion: 'batch/v1beta1', plural: 'cronjobs', optional: true },
  {
    apiVersion: 'apps.openshift.io/v1',
    plural: 'deploymentconfigs',
    optional: true,
  },
].map(kind => ({ ...kind, toItem }));
