import { KubernetesCollectionSpec } from '../sync/KubernetesCollectionSpec';
import { ObjectMeta } from '../sync/ObjectMeta';

/** The admission policies in deploy/kubernetes/guard. */
export const GUARD_POLICIES = [
  'berth-pool-tolerations',
  'berth-pool-no-direct-placement',
  'berth-pool-namespaces',
];

export const guardPolicies: KubernetesCollectionSpec<string> = {
  apiVersion: 'admissionregistration.k8s.io/v1',
  plural: 'validatingadmissionpolicies',
  optional: true,
  toItem: ({ metadata }: { metadata: ObjectMeta }) =>
    GUARD_POLICIES.find(name => name === metadata.name),
};
