import { WorkloadCreateInput } from '@berth/backstage-plugin-berth-common';
import { managedMetadata } from './managedMetadata';
import { Manifest } from './Manifest';

export const CARTOGRAPHER = 'carto.run/v1alpha1';
export const WORKLOAD_TYPE = 'server-with-volumes';

/** The claim that the type's config template makes for a workload. */
export function claimNameOf(workload: string): string {
  return `${workload}-volumes`;
}

export function workloadManifest(input: WorkloadCreateInput): Manifest {
  const { name, namespace, owner, image, git } = input;
  const [volume] = input.volumes;
  const { url, ...ref } = git ?? {};
  return {
    apiVersion: CARTOGRAPHER,
    kind: 'Workload',
    metadata: managedMetadata(owner, {
      name,
      namespace,
      labels: {
        'apps.tanzu.vmware.com/workload-type': WORKLOAD_TYPE,
        'app.kubernetes.io/part-of': name,
        'backstage.io/kubernetes-id': name,
      },
    }),
    spec: {
      ...(git ? { source: { git: { url, ref } } } : { image }),
      params: [
        { name: 'pvSize', value: volume.size.quantity },
        {
          name: 'volumes',
          value: {
            volumes: [
              {
                name: volume.name,
                persistentVolumeClaim: { claimName: claimNameOf(name) },
              },
            ],
            volumeMounts: [{ name: volume.name, mountPath: volume.mountPath }],
          },
        },
      ],
    },
  };
}
