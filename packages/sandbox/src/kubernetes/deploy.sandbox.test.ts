import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { kubernetesClient } from '../clients';
import { readConnection } from '../readConnection';
import { waitFor } from '../waitFor';

jest.setTimeout(60_000);

const { readTokenFile, writeTokenFile } = readConnection().kubernetes;
const admin = kubernetesClient();
const reader = kubernetesClient(readFileSync(readTokenFile, 'utf8'));
const writer = kubernetesClient(readFileSync(writeTokenFile, 'utf8'));

const namespaces = '/api/v1/namespaces';
const pods = (namespace: string) => `${namespaces}/${namespace}/pods`;
const bindings = (namespace: string) =>
  `/apis/rbac.authorization.k8s.io/v1/namespaces/${namespace}/rolebindings`;
const workloads = (namespace: string) =>
  `/apis/carto.run/v1alpha1/namespaces/${namespace}/workloads`;

const pod = {
  metadata: { name: 'probe' },
  spec: { containers: [{ name: 'probe', image: 'probe' }] },
};
const workload = {
  apiVersion: 'carto.run/v1alpha1',
  kind: 'Workload',
  metadata: { name: 'probe' },
  spec: { image: 'probe' },
};
const binding = (role: string) => ({
  metadata: { generateName: 'probe-' },
  roleRef: { kind: 'ClusterRole', name: role },
  subjects: [
    { kind: 'ServiceAccount', name: 'berth-writer', namespace: 'berth' },
  ],
});
const forbidden = (message: string) => ({
  status: 403,
  body: expect.objectContaining({ message: expect.stringContaining(message) }),
});

describe('berth-reader', () => {
  it.each([
    namespaces,
    '/api/v1/nodes',
    '/api/v1/persistentvolumeclaims',
    '/apis/storage.k8s.io/v1/storageclasses',
    '/apis/carto.run/v1alpha1/workloads',
    '/apis/carto.run/v1alpha1/clustersupplychains',
  ])('lists %s', async path => {
    expect((await reader.send('GET', path)).status).toBe(200);
  });

  it.each([
    ['GET', '/api/v1/secrets', undefined],
    ['GET', '/api/v1/configmaps', undefined],
    ['GET', `${pods('team-a')}/probe/log`, undefined],
    ['POST', namespaces, { metadata: { name: 'probe' } }],
    ['PATCH', '/api/v1/nodes/normal-1', {}],
    ['DELETE', `${namespaces}/team-a`, undefined],
    ['POST', workloads('team-a'), workload],
    ['POST', `${namespaces}/team-a/persistentvolumeclaims`, {}],
  ])('may not %s %s', async (method, path, body) => {
    expect(await reader.send(method, `${path}?dryRun=All`, body)).toEqual(
      forbidden('berth-reader'),
    );
  });
});

describe('berth-writer', () => {
  const project = `probe-${randomUUID()}`;
  beforeAll(() =>
    writer.request('POST', namespaces, {
      metadata: { name: project, labels: { 'berth/managed': 'true' } },
    }),
  );
  afterAll(() => admin.request('DELETE', `${namespaces}/${project}`));

  it.each(['admin', 'berth-workload-writer'])(
    'binds %s in a namespace that it created',
    async role => {
      const path = `${bindings(project)}?dryRun=All`;
      expect((await writer.send('POST', path, binding(role))).status).toBe(201);
    },
  );

  it('binds no other role there', async () => {
    expect(
      await writer.send('POST', bindings(project), binding('cluster-admin')),
    ).toEqual(forbidden('not currently held'));
  });

  it.each(['kube-system', 'berth', 'team-a'])(
    'binds nothing in %s',
    async namespace => {
      expect(
        await writer.send('POST', bindings(namespace), binding('admin')),
      ).toEqual(forbidden('only in namespaces labelled berth/managed=true'));
    },
  );

  it('cannot label, delete or read secrets in a namespace', async () => {
    const labels = { 'berth/managed': 'true' };
    expect(
      await writer.send('PATCH', `${namespaces}/team-a`, {
        metadata: { labels },
      }),
    ).toEqual(forbidden('cannot patch'));
    expect(await writer.send('DELETE', `${namespaces}/${project}`)).toEqual(
      forbidden('cannot delete'),
    );
    expect(await writer.send('GET', `${namespaces}/team-a/secrets`)).toEqual(
      forbidden('cannot list'),
    );
  });

  it.each(['kube-probe', 'openshift-probe'])(
    'cannot create the namespace %s',
    async name => {
      expect(
        await writer.send('POST', namespaces, { metadata: { name } }),
      ).toEqual(forbidden('a name that the cluster reserves'));
    },
  );

  it('creates a pod only as a dry run', async () => {
    const dryRun = await writer.send(
      'POST',
      `${pods('team-a')}?dryRun=All`,
      pod,
    );
    expect(dryRun.status).toBe(201);
    expect(await writer.send('POST', pods('team-a'), pod)).toEqual(
      forbidden('only as a dry run'),
    );
  });

  it('creates workloads only where its role is bound', async () => {
    const create = (namespace: string) =>
      writer.send('POST', `${workloads(namespace)}?dryRun=All`, workload);
    expect((await create('team-b')).status).toBe(201);
    expect(await create(project)).toEqual(forbidden('cannot create'));

    const role = binding('berth-workload-writer');
    await writer.request('POST', bindings(project), role);

    await waitFor(
      'the binding to take effect',
      async () => (await create(project)).status === 201,
    );
  });
});
