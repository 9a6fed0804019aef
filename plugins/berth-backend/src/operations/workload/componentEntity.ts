import { ComponentEntity } from '@backstage/catalog-model';
import { WorkloadCreateInput } from '@berth/backstage-plugin-berth-common';

/** The catalog's Component for a workload, with the annotations that tie the two together. */
export function componentEntity(
  { name, namespace, owner }: WorkloadCreateInput,
  system: string | undefined,
): ComponentEntity {
  return {
    apiVersion: 'backstage.io/v1alpha1',
    kind: 'Component',
    metadata: {
      name,
      annotations: {
        'backstage.io/kubernetes-id': name,
        'backstage.io/kubernetes-namespace': namespace,
      },
    },
    spec: { type: 'service', lifecycle: 'experimental', owner, system },
  };
}
