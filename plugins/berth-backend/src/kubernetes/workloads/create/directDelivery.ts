import { WorkloadCreateInput } from '@berth/backstage-plugin-berth-common';
import { managedMetadata } from '../../client/managedMetadata';
import { Manifest } from '../../client/Manifest';
import { LABEL_DIRECT_WORKLOAD } from '../../client/wellKnownNames';
import { WorkloadClaim, workloadClaims } from './workloadClaims';
import { envOf, workloadLabels } from './workloadManifest';

type Ports = NonNullable<WorkloadCreateInput['ports']>;

// What Tanzu Application Platform gives a server that names no port.
const DEFAULT_PORTS = [{ name: 'http', port: 8080, containerPort: 8080 }];

/** The Deployment, the Service and the claims, in that order, that a supply chain would deliver. */
export function directDeliveryManifests(
  input: WorkloadCreateInput,
): Manifest[] {
  const { name, namespace, owner } = input;
  const selector = { [LABEL_DIRECT_WORKLOAD]: name };
  const labels = labelsOf(input);
  const metadata = managedMetadata(owner, { name, namespace, labels });
  const claims = workloadClaims(input);
  const shared = claims.every(each => each.accessMode === 'ReadWriteMany');
  return [
    {
      apiVersion: 'apps/v1',
      kind: 'Deployment',
      metadata,
      spec: {
        // A rolling update would start the new pod while the old one holds the volume.
        strategy: shared ? undefined : { type: 'Recreate' },
        selector: { matchLabels: selector },
        template: { metadata: { labels }, spec: podSpec(input, claims) },
      },
    },
    {
      apiVersion: 'v1',
      kind: 'Service',
      metadata,
      spec: { selector, ports: servicePorts(portsOf(input)) },
    },
    ...claimManifests(input, claims),
  ];
}

export function claimManifests(
  input: WorkloadCreateInput,
  claims: WorkloadClaim[],
): Manifest[] {
  return claims.map(claim => ({
    apiVersion: 'v1',
    kind: 'PersistentVolumeClaim',
    metadata: managedMetadata(input.owner, {
      name: claim.claimName,
      namespace: input.namespace,
      labels: labelsOf(input),
      annotations: { 'berth/resize': 'claim' },
    }),
    spec: {
      accessModes: [claim.accessMode],
      storageClassName: claim.storageClass,
      resources: { requests: { storage: claim.size.quantity } },
    },
  }));
}

export function servicePorts(ports: Ports) {
  return ports.map(({ containerPort, ...port }) => ({
    ...port,
    targetPort: containerPort,
  }));
}

export function containerPorts(ports: Ports) {
  return ports
    .filter(
      (port, index) =>
        ports.findIndex(each => each.containerPort === port.containerPort) ===
        index,
    )
    .map(({ name, containerPort }) => ({ name, containerPort }));
}

export function claimMounts(claims: WorkloadClaim[]) {
  return {
    volumeMounts: claims.map(({ name, mountPath }) => ({ name, mountPath })),
    volumes: claims.map(({ name, claimName }) => ({
      name,
      persistentVolumeClaim: { claimName },
    })),
  };
}

function labelsOf(input: WorkloadCreateInput) {
  return { ...workloadLabels(input), [LABEL_DIRECT_WORKLOAD]: input.name };
}

function portsOf({ ports }: WorkloadCreateInput) {
  return ports?.length ? ports : DEFAULT_PORTS;
}

function podSpec(input: WorkloadCreateInput, claims: WorkloadClaim[]) {
  const { image, args, resources, serviceAccount, fsGroup } = input;
  const { volumes, volumeMounts } = claimMounts(claims);
  return {
    serviceAccountName: serviceAccount,
    // Otherwise whoever may deploy here would gain the rights of any account in the namespace.
    automountServiceAccountToken: false,
    securityContext: fsGroup && {
      fsGroup,
      fsGroupChangePolicy: 'OnRootMismatch',
    },
    containers: [
      {
        name: 'workload',
        image,
        args: args?.length ? args : undefined,
        ports: containerPorts(portsOf(input)),
        // The API server drops what is empty, and a repeat would take that for a difference.
        env: envOf(input)?.map(each => ({
          ...each,
          value: each.value || undefined,
        })),
        resources,
        volumeMounts,
      },
    ],
    volumes,
  };
}
