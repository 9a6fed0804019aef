import { StandIn } from './StandIn';

const provisioned = new Set<string>();

/** Lets the default service account deliver claims, in TAP's developer namespaces and Berth's projects. */
export const namespaceProvisioner: StandIn = {
  collection: '/api/v1/namespaces',
  async reconcile({ metadata }, api) {
    const { name, uid, labels = {}, deletionTimestamp } = metadata;
    const wanted =
      'apps.tanzu.vmware.com/tap-ns' in labels || 'berth/managed' in labels;
    if (!wanted || deletionTimestamp || provisioned.has(uid)) {
      return;
    }
    await api.request(
      'POST',
      `/apis/rbac.authorization.k8s.io/v1/namespaces/${name}/rolebindings`,
      {
        metadata: { name: 'default-permit-deliverable' },
        roleRef: { kind: 'ClusterRole', name: 'deliverable' },
        subjects: [
          { kind: 'ServiceAccount', name: 'default', namespace: name },
        ],
      },
    );
    provisioned.add(uid);
  },
};
