import { randomUUID } from 'node:crypto';
import { kubernetesClient } from '../../clients';
import { waitFor } from '../../waitFor';

export type Tenant = Awaited<ReturnType<typeof createTenant>>;

/** A fresh namespace, and an account with every right that a namespace can grant. */
export async function createTenant(labels: Record<string, string> = {}) {
  const admin = kubernetesClient();
  const name = `probe-${randomUUID()}`;
  const path = `/api/v1/namespaces/${name}`;
  const rbac = `/apis/rbac.authorization.k8s.io/v1/namespaces/${name}`;

  await admin.request('POST', '/api/v1/namespaces', {
    metadata: { name, labels },
  });
  await admin.request('POST', `${path}/serviceaccounts`, {
    metadata: { name: 'tenant' },
  });
  await admin.request('POST', `${rbac}/rolebindings`, {
    metadata: { name: 'tenant' },
    // More than `admin`, which may neither bind a pod nor change its namespace.
    roleRef: { kind: 'ClusterRole', name: 'cluster-admin' },
    subjects: [{ kind: 'ServiceAccount', name: 'tenant', namespace: name }],
  });
  const { status } = await admin.request<{ status: { token: string } }>(
    'POST',
    `${path}/serviceaccounts/tenant/token`,
    { spec: {} },
  );
  const api = kubernetesClient(status.token);
  await waitFor('the namespace to be usable', () =>
    api.request('GET', `${path}/serviceaccounts/default`),
  );

  return {
    name,
    path,
    api,
    user: `system:serviceaccount:${name}:tenant`,
    async remove() {
      await admin.request('DELETE', path);
      // The namespace takes seconds to go, and the next test must find no stranger on the pool.
      await admin.request('DELETE', `${path}/pods`, { gracePeriodSeconds: 0 });
    },
  };
}
