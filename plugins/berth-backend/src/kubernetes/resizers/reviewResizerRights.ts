import { Pod } from '../collections/pods';
import { KubernetesClient, pathOf } from '../KubernetesClient';

const apiVersion = 'authorization.k8s.io/v1';

export interface Right {
  verb: string;
  resource: string;
  subresource?: string;
}

/** The rights that each resizer's account lacks, by user name. */
export type DeniedRights = Map<string, Right[]>;

// Without any one of these, a resizer fails before it leaves a trace on the claim, or never finishes.
const NEEDED: Right[] = [
  { verb: 'patch', resource: 'persistentvolumeclaims', subresource: 'status' },
  { verb: 'patch', resource: 'persistentvolumes' },
];
const LIST_PODS: Right = { verb: 'list', resource: 'pods' };

export function userOf({ namespace, csiController }: Pod): string {
  return `system:serviceaccount:${namespace}:${csiController?.serviceAccount}`;
}

/** Asks the API server what the resizers among these pods may not do. */
export async function reviewResizerRights(
  client: KubernetesClient,
  pods: Pod[],
  signal: AbortSignal,
): Promise<DeniedRights> {
  const denied: DeniedRights = new Map();
  for (const pod of pods) {
    const resizer = pod.csiController?.resizer;
    const user = userOf(pod);
    if (!resizer || denied.has(user)) {
      continue;
    }
    const groups = [
      'system:authenticated',
      'system:serviceaccounts',
      `system:serviceaccounts:${pod.namespace}`,
    ];
    const rights = resizer.listsPods ? [...NEEDED, LIST_PODS] : NEEDED;
    const reviews = await Promise.all(
      rights.map(resourceAttributes =>
        client.request<{ status: { allowed: boolean } }>({
          method: 'POST',
          path: pathOf({ apiVersion, plural: 'subjectaccessreviews' }),
          body: {
            apiVersion,
            kind: 'SubjectAccessReview',
            spec: { user, groups, resourceAttributes },
          },
          signal,
        }),
      ),
    );
    denied.set(
      user,
      rights.filter((_, index) => !reviews[index].status.allowed),
    );
  }
  return denied;
}
