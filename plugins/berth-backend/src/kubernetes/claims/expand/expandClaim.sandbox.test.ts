import { waitFor } from '@berth/sandbox';
import { eventually } from '../../../__testUtils__/eventually';
import { refusal } from '../../../__testUtils__/refusal';
import { kubernetesFixtures } from '../../__testUtils__/kubernetesFixtures';
import { sandboxCluster } from '../../__testUtils__/sandboxCluster';
import { expansionRunner } from './__testUtils__/expansionRunner';

jest.setTimeout(120_000);

const fixtures = kubernetesFixtures();
const { admin, namespace } = fixtures;
const core = `/api/v1/namespaces/${namespace}`;
const read = name =>
  admin.request('GET', `${core}/persistentvolumeclaims/${name}`);
const requestOf = async name =>
  (await read(name)).spec.resources.requests.storage;
const last = ({ checks }) => checks.at(-1);

function expand(id, size, options = {}) {
  const cluster = sandboxCluster();
  return expansionRunner({
    cluster: {
      ...cluster,
      write: { ...cluster.write, namespaces: [namespace] },
      ...options.cluster,
    },
    namespace,
    grace: options.grace ?? '40s',
  })(id, size, options);
}

async function boundClaim(name, driver = 'csi', fields = {}) {
  const storageClassName = await fixtures.createClass(
    `${driver}.sandbox.berth`,
    fields,
  );
  await fixtures.createClaim(name, { storageClassName });
  await waitFor(
    'the claim',
    async () => (await read(name)).status.phase === 'Bound',
  );
  return storageClassName;
}

async function mount(name) {
  await fixtures.deploy(name, name);
  await waitFor('the pod', async () => {
    const { items } = await admin.request(
      'GET',
      `${core}/pods?labelSelector=app=${name}`,
    );
    return items[0]?.status.phase === 'Running';
  });
}

beforeAll(() =>
  admin.request(
    'POST',
    `/apis/rbac.authorization.k8s.io/v1/namespaces/${namespace}/rolebindings`,
    {
      metadata: { name: 'berth' },
      roleRef: { kind: 'ClusterRole', name: 'berth-workload-writer' },
      subjects: [
        { kind: 'ServiceAccount', name: 'berth-writer', namespace: 'berth' },
      ],
    },
  ),
);

it('expands a claim once, after a dry run that leaves it alone, and never shrinks it', async () => {
  await boundClaim('plain');
  expect(last(await expand('plain', '2Gi', { dryRun: true })).name).toBe(
    'dry-run',
  );
  expect(await requestOf('plain')).toBe('1Gi');

  const result = await expand('plain', '2 GiB');
  expect(result.changed).toBe(true);
  expect(last(result)).toMatchObject({
    status: 'passed',
    message: 'Done: plain has 2 GiB.',
  });
  expect((await expand('plain', '2048Mi')).changed).toBe(false);
  await expect(expand('plain', '2G')).rejects.toMatchObject(
    refusal('InputError', 'cannot shrink'),
  );
});

it('refuses a class that cannot expand, and a size over the quota', async () => {
  await boundClaim('fixed', 'csi', { allowVolumeExpansion: false });
  await expect(expand('fixed', '2Gi')).rejects.toThrow('allowVolumeExpansion');

  const resource = `${await boundClaim('capped')}.storageclass.storage.k8s.io/requests.storage`;
  await admin.request('POST', `${core}/resourcequotas`, {
    metadata: { name: 'cap' },
    spec: { hard: { [resource]: '3Gi' } },
  });
  await waitFor(
    'the quota',
    async () =>
      (await admin.request('GET', `${core}/resourcequotas/cap`)).status.used?.[
        resource
      ],
  );
  await expect(expand('capped', '9Gi')).rejects.toMatchObject(
    refusal('InputError', /- quota: .*exceeded quota/),
  );
});

it('refuses an attached volume of a driver known to be offline-only, and else reports the wait', async () => {
  await boundClaim('held', 'offline');
  await mount('held');
  const cluster = { offlineExpansionDrivers: ['offline.sandbox.berth'] };
  await expect(expand('held', '2Gi', { cluster })).rejects.toMatchObject(
    refusal('ConflictError', 'Scale whatever mounts it to zero'),
  );
  expect(await requestOf('held')).toBe('1Gi');
  expect(last(await expand('held', '2Gi'))).toMatchObject({
    status: 'pending',
    message: expect.stringContaining('only detached volumes'),
  });
});

it('says that a restart is needed, and leaves that to the user', async () => {
  await boundClaim('busy', 'restart');
  await mount('busy');
  // Until three grace periods have passed, it says to wait for the kubelet.
  await eventually(async () =>
    expect(last(await expand('busy', '2Gi', { grace: '100ms' }))).toMatchObject(
      {
        status: 'pending',
        message: expect.stringContaining('waits for a restart of busy-'),
      },
    ),
  );
});

it.each([
  ['idle', 'has stalled: no resizer', '100ms'],
  ['infeasible', 'no disk that large', '40s'],
])('reports an %s driver as a failure', async (driver, reason, grace) => {
  await boundClaim(driver, driver);
  const result = await expand(driver, '2Gi', { grace });
  expect(result.changed).toBe(true);
  expect(last(result)).toMatchObject({
    status: 'failed',
    message: expect.stringContaining(reason),
  });
});

it("expands a claim of volumes-template through its Workload's pvSize", async () => {
  const workloads = `/apis/carto.run/v1alpha1/namespaces/${namespace}/workloads`;
  const claimName = 'orders-volumes';
  const volumes = {
    name: 'volumes',
    value: {
      volumes: [{ name: 'data', persistentVolumeClaim: { claimName } }],
      volumeMounts: [{ name: 'data', mountPath: '/data' }],
    },
  };
  // As in TAP, this lets the namespace's account deliver claims.
  await admin.request('PATCH', core, {
    metadata: { labels: { 'apps.tanzu.vmware.com/tap-ns': '' } },
  });
  await admin.request('POST', workloads, {
    apiVersion: 'carto.run/v1alpha1',
    kind: 'Workload',
    metadata: {
      name: 'orders',
      labels: { 'apps.tanzu.vmware.com/workload-type': 'server-with-volumes' },
    },
    spec: {
      image: 'orders:1',
      params: [{ name: 'pvSize', value: '2G' }, volumes],
    },
  });
  await waitFor(
    'the claim',
    async () => (await read(claimName)).status.phase === 'Bound',
  );

  expect(last(await expand(claimName, '3Gi')).status).toBe('passed');
  const { spec } = await admin.request('GET', `${workloads}/orders`);
  expect(spec.params).toEqual([{ name: 'pvSize', value: '3Gi' }, volumes]);
});

it('leaves a claim that Flux declares alone, since its old size could not be applied again', async () => {
  await boundClaim('synced');
  await fixtures.patchClaim('synced', {
    metadata: { labels: { 'kustomize.toolkit.fluxcd.io/name': 'apps' } },
  });
  await expect(expand('synced', '2Gi')).rejects.toMatchObject(
    refusal('ConflictError', 'the Flux Kustomization apps'),
  );
  expect(await requestOf('synced')).toBe('1Gi');

  await fixtures.patchClaim('synced', {
    metadata: { annotations: { 'berth/resize': 'claim' } },
  });
  expect(last(await expand('synced', '2Gi')).status).toBe('passed');
  await expect(fixtures.resize('synced', '1Gi')).rejects.toThrow(/less than/);
});

it("expands a StatefulSet's claim that inherits kapp's label, and names the others", async () => {
  const labels = { 'kapp.k14s.io/app': '1', 'carto.run/workload-name': 'db' };
  const spec = {
    storageClassName: await fixtures.createClass('csi.sandbox.berth'),
    accessModes: ['ReadWriteOnce'],
    resources: { requests: { storage: '1Gi' } },
  };
  await admin.request(
    'POST',
    `/apis/apps/v1/namespaces/${namespace}/statefulsets`,
    {
      metadata: { name: 'db', annotations: { 'kapp.k14s.io/identity': 'v1' } },
      spec: {
        replicas: 2,
        podManagementPolicy: 'Parallel',
        selector: { matchLabels: labels },
        template: {
          metadata: { labels },
          spec: { containers: [{ name: 'db', image: 'db' }] },
        },
        volumeClaimTemplates: [{ metadata: { name: 'data' }, spec }],
      },
    },
  );
  await waitFor('the claims', async () =>
    (await Promise.all(['data-db-0', 'data-db-1'].map(read))).every(
      ({ status }) => status.phase === 'Bound',
    ),
  );
  const result = await expand('data-db-0', '2Gi', { grace: '100ms' });
  expect(last(result).message).toContain('stay smaller: data-db-1.');
  expect(await requestOf('data-db-0')).toBe('2Gi');
});
