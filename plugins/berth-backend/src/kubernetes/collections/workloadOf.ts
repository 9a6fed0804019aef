import { ObjectMeta } from '../sync/ObjectMeta';

/** The Deployment, StatefulSet or DaemonSet behind a pod, as kubectl names it. */
export function workloadOf({
  ownerReferences,
  labels,
}: ObjectMeta): string | undefined {
  const owner = ownerReferences?.find(({ controller }) => controller);
  if (owner?.kind === 'StatefulSet' || owner?.kind === 'DaemonSet') {
    return `${owner.kind.toLowerCase()}/${owner.name}`;
  }
  // A Deployment names its ReplicaSets after itself and the hash of the template.
  const suffix = `-${labels?.['pod-template-hash']}`;
  return owner?.kind === 'ReplicaSet' && owner.name.endsWith(suffix)
    ? `deployment/${owner.name.slice(0, -suffix.length)}`
    : undefined;
}
