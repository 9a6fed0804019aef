import { WorkloadCreateInput } from '@berth/backstage-plugin-berth-common';
import { managedMetadata } from '../../client/managedMetadata';
import { Manifest } from '../../client/Manifest';
import {
  CARTOGRAPHER,
  LABEL_WORKLOAD_TYPE,
  WORKLOAD_TYPE,
} from '../../client/wellKnownNames';
import { Program } from '../StoredServer';
import { needsOnlyPvSize, workloadClaims } from './workloadClaims';

/** The labels that tie a workload's objects to its application and its component. */
export function workloadLabels({
  name,
  partOf = name,
}: WorkloadCreateInput): Record<string, string> {
  return {
    'app.kubernetes.io/part-of': partOf,
    'backstage.io/kubernetes-id': name,
  };
}

/** The plain variables, and then those that refer to a Secret or a ConfigMap. Undefined for none. */
export function envOf({
  env = [],
  envRefs = [],
}: Pick<WorkloadCreateInput, 'env' | 'envRefs'>): Program['env'] {
  const all = [
    ...env,
    ...envRefs.map(({ name, kind, source, key }) => ({
      name,
      valueFrom: {
        [kind === 'Secret' ? 'secretKeyRef' : 'configMapKeyRef']: {
          name: source,
          key,
        },
      },
    })),
  ];
  return all.length > 0 ? all : undefined;
}

export function workloadManifest(input: WorkloadCreateInput): Manifest {
  const { name, namespace, owner, image, git, ports, serviceClaims } = input;
  const { serviceAccount } = input;
  const { url, ...ref } = git ?? {};
  return {
    apiVersion: CARTOGRAPHER,
    kind: 'Workload',
    metadata: managedMetadata(owner, {
      name,
      namespace,
      labels: {
        [LABEL_WORKLOAD_TYPE]: WORKLOAD_TYPE,
        ...(input.hasTests && { 'apps.tanzu.vmware.com/has-tests': 'true' }),
        ...workloadLabels(input),
      },
    }),
    spec: {
      ...(git ? { source: { git: { url, ref } } } : { image }),
      env: envOf(input),
      resources: input.resources,
      serviceClaims: serviceClaims?.length ? serviceClaims : undefined,
      params: [
        ...storageParams(input),
        ...(ports?.length ? [{ name: 'ports', value: ports }] : []),
        // spec.serviceAccountName is only the account with which Cartographer makes the chain's objects.
        ...(serviceAccount
          ? [{ name: 'serviceAccount', value: serviceAccount }]
          : []),
      ],
    },
  };
}

/** The Workload as earlier releases made it, when they named the account in the wrong field. */
export function earlierWorkloadManifest({
  serviceAccount: serviceAccountName,
  ...input
}: WorkloadCreateInput): Manifest {
  const manifest = workloadManifest(input);
  return {
    ...manifest,
    spec: { ...Object(manifest.spec), serviceAccountName },
  };
}

function storageParams(input: WorkloadCreateInput) {
  if (!needsOnlyPvSize(input)) {
    const volumes = input.volumes.map(volume => ({
      ...volume,
      size: volume.size.quantity,
    }));
    return [
      { name: 'berthStorage', value: { volumes, fsGroup: input.fsGroup } },
    ];
  }
  const [{ name, mountPath, size, claimName }] = workloadClaims(input);
  return [
    { name: 'pvSize', value: size.quantity },
    {
      name: 'volumes',
      value: {
        volumes: [{ name, persistentVolumeClaim: { claimName } }],
        volumeMounts: [{ name, mountPath }],
      },
    },
  ];
}
