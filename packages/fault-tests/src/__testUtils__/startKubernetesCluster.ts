import { startApiServer } from '@berth/sandbox';
import { eventually } from './eventually';
import { stopAfterAll } from './stopAfterAll';
import { unique } from './unique';

const CLAIMS = '/api/v1/namespaces/shop/persistentvolumeclaims';

/** An etcd and an API server of the test's own, with three claims. */
export async function startKubernetesCluster() {
  const apiServer = await stopAfterAll(startApiServer());
  const { admin, url, caFile, readToken } = apiServer;
  await admin.request('POST', '/api/v1/namespaces', {
    metadata: {
      name: 'shop',
      annotations: { 'berth/owner': 'group:default/shop' },
    },
  });

  const cluster = {
    ...apiServer,
    name: 'kubernetes',
    kind: 'kubernetes',
    address: url,
    /** Those that it should have. */
    volumeIds: new Set(),
    config: overrides => ({
      name: cluster.name,
      url,
      caFile,
      token: readToken,
      ...overrides,
    }),
    ready: () => eventually(() => admin.request('GET', '/readyz')),
    async addVolume() {
      const name = unique('data');
      await admin.request('POST', CLAIMS, {
        metadata: { name },
        spec: {
          accessModes: ['ReadWriteOnce'],
          resources: { requests: { storage: '1Gi' } },
        },
      });
      cluster.volumeIds.add(name);
      return name;
    },
    async removeVolume(name) {
      // No controller runs that would remove them.
      await admin.request('PATCH', `${CLAIMS}/${name}`, {
        metadata: { finalizers: null },
      });
      await admin.request('DELETE', `${CLAIMS}/${name}`);
      cluster.volumeIds.delete(name);
    },
  };
  await Promise.all([1, 2, 3].map(() => cluster.addVolume()));
  return cluster;
}
