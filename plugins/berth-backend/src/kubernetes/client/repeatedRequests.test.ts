import { refusal } from '../../__testUtils__/refusal';
import { createTestRunner } from '../__testUtils__/createTestRunner';
import { mockApiServer } from '../__testUtils__/mockApiServer';
// What the first release stored on a real API server. Do not regenerate it.
import stored from '../__testUtils__/storedByFirstRelease.json';

const api = mockApiServer();
const { createProject, createWorkload } = createTestRunner(api.config);
const CARTO = '/apis/carto.run/v1alpha1';
const repeat = (kind, change = {}) =>
  (kind === 'project' ? createProject : createWorkload)({
    ...stored.requests[kind],
    ...change,
  });

beforeEach(() => {
  const selector = { 'berth/managed': 'true' };
  const annotations = { 'storageclass.kubernetes.io/is-default-class': 'true' };
  Object.entries({
    ...JSON.parse(JSON.stringify(stored.objects)),
    '/api/v1/nodes': { items: [{}] },
    '/apis/storage.k8s.io/v1/storageclasses': {
      items: [{ metadata: { name: 'default', annotations } }],
    },
    [CARTO]: { resources: [{ name: 'workloads' }] },
    [`${CARTO}/clustersupplychains`]: {
      items: [{ metadata: { name: 'basic' }, spec: { selector } }],
    },
    [`${CARTO}/clusterconfigtemplates/berth-server-with-volumes`]: {
      metadata: { labels: { 'berth/template': 'server-with-volumes' } },
    },
  }).forEach(([path, object]) => api.objects.set(path, object));
  api.admission = {
    nodeSelector: { type: 'special' },
    tolerations: [{ key: 'berth/pool', value: 'special' }],
  };
});

it.each(['project', 'supplyChain', 'direct'])(
  'changes nothing when the request of an earlier release is repeated (%s)',
  async kind => {
    expect(await repeat(kind)).toMatchObject({ changed: false });
    expect(api.created).toEqual([]);
  },
);

it("renders an earlier release's Workload as it is", async () => {
  const { files } = await repeat('supplyChain', { mode: 'render' });
  expect(files[0].content).toContain('serviceAccountName: ');
});

it.each([
  ...['supplyChain', 'direct'].flatMap(kind => [
    [kind, 'env', { env: undefined }],
    [kind, 'env', { env: [] }],
    [kind, 'env', { env: [{ name: 'DEBUG', value: '' }, { name: 'EMPTY' }] }],
    [kind, 'resources', { resources: undefined }],
    [kind, 'resources', { resources: { requests: { cpu: 0.5 } } }],
    [kind, 'service account', { serviceAccount: undefined }],
  ]),
  ['supplyChain', 'service claims', { serviceClaims: undefined }],
  ['supplyChain', 'has-tests', { hasTests: false }],
  ['supplyChain', 'volumes', { fsGroup: undefined }],
  ['direct', 'file group', { fsGroup: undefined }],
  ['project', 'display name', { displayName: undefined }],
  ['project', 'description', { description: undefined }],
  ['project', 'tap-ns', { tapNamespace: false }],
  ['project', 'quota', { quota: { cpu: 2 } }],
])('refuses a repeat (%s) with less in %s: %j', async (kind, field, change) => {
  await expect(repeat(kind, change)).rejects.toMatchObject(
    refusal(
      'ConflictError',
      new RegExp(`differs from this input in.*${field}`),
    ),
  );
  expect(api.created).toEqual([]);
});

it.each([
  [{ size: '6GB' }, 'size 5G'],
  [{ storageClass: 'fast' }, 'storageClass'],
  [{ accessMode: 'ReadWriteOncePod' }, 'accessMode ReadWriteOnce'],
])(
  'refuses a direct repeat that asks more of a claim: %j',
  async (change, has) => {
    const volumes = [{ mountPath: '/data', size: '5GB', ...change }];
    await expect(repeat('direct', { volumes })).rejects.toThrow(
      `cart-data has the ${has}`,
    );
  },
);

it.each([
  ['env', { env: undefined }],
  ['serviceAccountName', { serviceAccount: undefined }],
])(
  'does not take %s for input where an admission webhook added it',
  async (field, change) => {
    const { metadata } = api.objects.get(
      '/apis/apps/v1/namespaces/team-a-stored/deployments/cart',
    );
    // No manager owns what a webhook adds.
    metadata.managedFields = JSON.parse(
      JSON.stringify(metadata.managedFields, (key, value) =>
        key === `f:${field}` ? undefined : value,
      ),
    );
    expect(await repeat('direct', change)).toMatchObject({ changed: false });
  },
);

it('does not take resources that an admission webhook added for input', async () => {
  const { spec } = api.objects.get(
    '/apis/apps/v1/namespaces/team-a-stored/deployments/cart',
  );
  spec.template.spec.containers[0].resources.limits.cpu = '1';
  expect(await repeat('direct')).toMatchObject({ changed: false });
});
