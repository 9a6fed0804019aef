import { randomUUID } from 'node:crypto';
import { kubernetesClient, waitFor } from '@berth/sandbox';

const GROUPS = {
  deployments: 'apis/apps/v1',
  workloads: 'apis/carto.run/v1alpha1',
  rolebindings: 'apis/rbac.authorization.k8s.io/v1',
};

/** Gives namespaces in the sandbox, as its admin sees them. They go when the test file ends. */
export function scratchNamespaces() {
  const admin = kubernetesClient();
  const names = [];
  afterAll(() =>
    Promise.all(
      names.map(name => admin.send('DELETE', `/api/v1/namespaces/${name}`)),
    ),
  );

  /** A name for a namespace that the test will make. */
  function reserve(prefix = 'team-a') {
    const namespace = `${prefix}-${randomUUID().slice(0, 8)}`;
    names.push(namespace);
    // `path` is like `deployments/orders`.
    const urlOf = path =>
      `/${GROUPS[path.split('/')[0]] ?? 'api/v1'}/namespaces/${namespace}/${path}`;
    const get = path => admin.request('GET', urlOf(path));
    const post = (path, body) => admin.request('POST', urlOf(path), body);
    return {
      namespace,
      get,
      post,
      patch: (path, body) => admin.request('PATCH', urlOf(path), body),
      has: async path => (await admin.send('GET', urlOf(path))).status === 200,
      async setQuota(hard) {
        await post('resourcequotas', {
          metadata: { name: 'team' },
          spec: { hard },
        });
        await waitFor(
          "the quota's status",
          async () => (await get('resourcequotas/team')).status.used,
        );
      },
    };
  }

  /** A developer namespace in which Berth may write. */
  async function create(prefix?) {
    const scratch = reserve(prefix);
    await admin.request('POST', '/api/v1/namespaces', {
      metadata: {
        name: scratch.namespace,
        labels: { 'apps.tanzu.vmware.com/tap-ns': '' },
      },
    });
    await scratch.post('rolebindings', {
      metadata: { name: 'berth-workload-writer' },
      roleRef: { kind: 'ClusterRole', name: 'berth-workload-writer' },
      subjects: [
        { kind: 'ServiceAccount', name: 'berth-writer', namespace: 'berth' },
      ],
    });
    await waitFor('its account', () => scratch.has('serviceaccounts/default'));
    await waitFor("its account's role", () =>
      scratch.has('rolebindings/default-permit-deliverable'),
    );
    return scratch;
  }

  return { reserve, create };
}
