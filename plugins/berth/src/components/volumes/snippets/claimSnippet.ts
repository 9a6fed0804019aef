import { KubernetesVolumeClaim } from '@berth/backstage-plugin-berth-common';
import { stringify } from 'yaml';

// Kubernetes reads YAML 1.1, in which a claim named "no" would be a boolean.
const toYaml = (value: object) =>
  stringify(value, { version: '1.1' }).trimEnd();

/** The fields with which a pod and its container mount this claim. */
export function claimSnippet(
  claim: Pick<KubernetesVolumeClaim, 'id' | 'accessModes'>,
) {
  const readOnly =
    claim.accessModes.length > 0 &&
    claim.accessModes.every(mode => mode === 'ReadOnlyMany')
      ? true
      : undefined;
  return {
    pod: toYaml({
      volumes: [
        {
          name: 'data',
          persistentVolumeClaim: { claimName: claim.id, readOnly },
        },
      ],
    }),
    container: toYaml({
      volumeMounts: [{ name: 'data', mountPath: '/data', readOnly }],
    }),
  };
}
