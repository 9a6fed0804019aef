import { parse } from 'yaml';
import { createTestRunner } from '../__testUtils__/createTestRunner';
import { mockApiServer } from '../__testUtils__/mockApiServer';
import { refusal } from '../__testUtils__/refusal';

const api = mockApiServer();
const { createWorkload } = createTestRunner(api.config);

const CARTO = '/apis/carto.run/v1alpha1';
const CHAINS = `${CARTO}/clustersupplychains`;
const WORKLOADS = `${CARTO}/namespaces/team-a/workloads`;
const CLAIM = '/api/v1/namespaces/team-a/persistentvolumeclaims/orders-volumes';
const selector = {
  'apps.tanzu.vmware.com/workload-type': 'server-with-volumes',
};
const setChain = (spec: object) =>
  api.objects.set(CHAINS, { items: [{ metadata: { name: 'basic' }, spec }] });

beforeEach(() => {
  api.objects.set('/api/v1/namespaces/team-a', { metadata: {} });
  api.objects.set(CARTO, { resources: [{ name: 'workloads' }] });
  setChain({ selector });
});

describe('creating a workload', () => {
  it('posts the labels and params of server-with-volumes, strictly, with the write token', async () => {
    expect(await createWorkload()).toMatchObject({ changed: true });
    expect(api.objects.get(`${WORKLOADS}/orders`)).toEqual({
      apiVersion: 'carto.run/v1alpha1',
      kind: 'Workload',
      metadata: {
        name: 'orders',
        namespace: 'team-a',
        labels: {
          ...selector,
          'app.kubernetes.io/part-of': 'orders',
          'backstage.io/kubernetes-id': 'orders',
          'berth/managed': 'true',
        },
        annotations: { 'berth/owner': 'group:default/team-a' },
      },
      spec: {
        image: 'registry.example.com/orders:1',
        params: [
          { name: 'pvSize', value: '5G' },
          {
            name: 'volumes',
            value: {
              volumes: [
                {
                  name: 'data',
                  persistentVolumeClaim: { claimName: 'orders-volumes' },
                },
              ],
              volumeMounts: [{ name: 'data', mountPath: '/data' }],
            },
          },
        ],
      },
    });
    expect(
      api.requests
        .filter(({ method }) => method !== 'GET')
        .map(({ method, url, token }) => [method, url.search, token]),
    ).toEqual([['POST', '?fieldValidation=Strict', 'write-token']]);
  });

  it('does not take its own claim for a leftover on a repeat', async () => {
    await createWorkload();
    api.objects.set(CLAIM, {});
    expect(await createWorkload()).toMatchObject({ changed: false });
  });

  it('reports all failed checks at once', async () => {
    api.objects.clear();
    await expect(
      createWorkload({ volumes: [{ mountPath: '/data', size: '11Gi' }] }),
    ).rejects.toMatchObject(
      refusal(
        'NotFoundError',
        /- namespace: .*\n- workload-api: .*\n- supply-chain: .*\n- size: 11Gi is over the limit of 10 GiB/,
      ),
    );
    expect(api.created).toEqual([]);
  });

  it.each([
    ['nothing', {}],
    ['another label', { selector: { ...selector, 'has-tests': 'true' } }],
    [
      'other types',
      {
        selectorMatchExpressions: [
          { key: Object.keys(selector)[0], operator: 'In', values: ['web'] },
        ],
      },
    ],
    [
      'a source',
      {
        selector,
        selectorMatchFields: [{ key: 'spec.source', operator: 'Exists' }],
      },
    ],
  ])('is refused when the supply chain asks for %s', async (_, spec) => {
    setChain(spec);
    await expect(createWorkload()).rejects.toMatchObject(
      refusal('InputError', 'supported_workloads'),
    );
  });

  it('goes on, and says so, when the token may not make a check', async () => {
    api.refuse('get', CHAINS, { code: 403, message: 'forbidden' });
    const { changed, checks } = await createWorkload();
    expect(changed).toBe(true);
    expect(checks.filter(({ status }) => status !== 'passed')).toMatchObject([
      { name: 'supply-chain', status: 'not-checked' },
    ]);
  });

  it.each([
    [422, 'InputError'],
    [403, 'NotAllowedError'],
    [500, 'ServiceUnavailableError'],
  ])("turns the cluster's %d into %s", async (code, name) => {
    api.refuse('post', WORKLOADS, { code, message: 'a webhook said no' });
    await expect(createWorkload()).rejects.toMatchObject(
      refusal(name, 'a webhook said no'),
    );
  });

  it('fails when the cluster does not keep what it accepted', async () => {
    api.refuse('post', WORKLOADS, { code: 201, message: 'stored nowhere' });
    await expect(createWorkload()).rejects.toMatchObject(
      refusal('ConflictError', 'did not keep it'),
    );
  });

  it('renders files with no write credential, and only reads', async () => {
    const readOnly = createTestRunner({ ...api.config, write: undefined });
    const git = { url: 'https://git.example.com/a.git', tag: '1.10' };
    const input = { name: 'no', image: undefined, git };
    await expect(readOnly.createWorkload(input)).rejects.toMatchObject(
      refusal('NotAllowedError', 'mode: render'),
    );

    const result = await readOnly.createWorkload({ ...input, mode: 'render' });
    const files = Object.fromEntries(
      result.files!.map(file => [
        file.path,
        parse(file.content, { version: '1.1' }),
      ]),
    );
    expect(files).toMatchObject({
      'config/workload.yaml': {
        metadata: { name: 'no' },
        spec: { source: { git: { url: git.url, ref: { tag: '1.10' } } } },
      },
      'catalog-info.yaml': {
        kind: 'Component',
        metadata: { annotations: { 'backstage.io/kubernetes-id': 'no' } },
        spec: { owner: 'group:default/team-a', system: 'system:default/shop' },
      },
    });
    expect(result.changed).toBe(false);
    expect(api.requests.filter(({ method }) => method !== 'GET')).toEqual([]);
  });
});

describe('who may create a workload', () => {
  const ownedBy = (name: string, owner: string) =>
    api.objects.set(`/api/v1/namespaces/${name}`, {
      metadata: { annotations: { 'berth/owner': owner } },
    });
  const asVisitor = (namespace: string) =>
    createWorkload({ namespace, owner: 'team-b' }, { as: 'visitor' });

  it.each([
    ['for another owner', { owner: 'team-b' }],
    ["in another team's namespace", { namespace: 'team-b' }],
    ['to render there', { namespace: 'team-b', mode: 'render' }],
  ])('nobody %s, even as a dry run', async (_, input) => {
    await expect(createWorkload(input, { dryRun: true })).rejects.toMatchObject(
      refusal('NotAllowedError'),
    );
    expect(api.requests).toEqual([]);
  });

  it("the namespace's writers, and the owner that it names", async () => {
    ownedBy('team-shared', 'platform');
    ownedBy('team-x', 'team-b');
    expect(await asVisitor('team-shared')).toMatchObject({ changed: true });
    expect(await asVisitor('team-x')).toMatchObject({ changed: true });
  });

  it('an admin anywhere, but only within the allow-list', async () => {
    const admin = { as: 'operator' };
    expect(await createWorkload({}, admin)).toMatchObject({ changed: true });
    await expect(
      createWorkload({ namespace: 'kube-system' }, admin),
    ).rejects.toMatchObject(refusal('NotAllowedError', 'write.namespaces'));
  });

  it('not a stranger, who cannot tell whether the namespace exists', async () => {
    const absent = await asVisitor('team-x').catch(String);
    ownedBy('team-x', 'secret-team');
    expect(await asVisitor('team-x').catch(String)).toBe(absent);
    expect(absent).toMatch(/^NotAllowedError/);
  });

  it("not the default owner, when the namespace's own is hidden", async () => {
    const runner = createTestRunner(api.config, {
      ownership: { defaultOwner: 'team-a' },
    });
    api.refuse('get', '/api/v1/namespaces/team-a', { code: 403, message: '' });
    await expect(runner.createWorkload()).rejects.toMatchObject(
      refusal('NotAllowedError'),
    );
  });
});
