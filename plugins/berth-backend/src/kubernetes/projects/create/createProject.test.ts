import { mockServices } from '@backstage/backend-test-utils';
import { readSettings } from '@berth/backstage-plugin-berth-node';
import { parseAllDocuments } from 'yaml';
import { refusal } from '../../../__testUtils__/refusal';
import { createTestRunner } from '../../__testUtils__/createTestRunner';
import { mockApiServer } from '../../__testUtils__/mockApiServer';
import { readKubernetesClusters } from '../../config/readKubernetesClusters';

const api = mockApiServer();
const { createProject } = createTestRunner(api.config);

const NAMESPACE = '/api/v1/namespaces/team-a-ml';
const BINDINGS =
  '/apis/rbac.authorization.k8s.io/v1/namespaces/team-a-ml/rolebindings';
const WRITER = `${BINDINGS}/berth-workload-writer`;
const ADMINS = `${BINDINGS}/berth-admins`;
const QUOTA = `${NAMESPACE}/resourcequotas/berth-quota`;
const DEFAULTS = `${NAMESPACE}/limitranges/berth-defaults`;
const ISOLATION =
  '/apis/networking.k8s.io/v1/namespaces/team-a-ml/networkpolicies/berth-isolation';
const IN_ORDER = [NAMESPACE, WRITER, ISOLATION, QUOTA, DEFAULTS, ADMINS];
const everything = {
  displayName: 'Training',
  description: 'Two\nlines',
  quota: { cpu: 2, memory: '4 GiB' },
  limitRange: { cpuRequest: '100m', memoryLimit: '1Gi' },
  networkIsolation: true,
  tapNamespace: true,
};
const REVIEWS = '/apis/authentication.k8s.io/v1/selfsubjectreviews';
const nodeSelector = { type: 'special' };
const tolerations = [{ key: 'berth/pool', value: 'special' }];
const stored = (path: string) => Object(api.objects.get(path));

beforeEach(() => {
  api.objects.set('/api/v1/nodes', { items: [{}, {}] });
  api.admission = { nodeSelector, tolerations };
});

describe('creating a project', () => {
  it('makes the namespace, its own role, the bounds, and the admins last', async () => {
    await createProject(everything);
    expect(api.created).toEqual(IN_ORDER);
    expect(stored(NAMESPACE).metadata).toMatchObject({
      labels: { 'apps.tanzu.vmware.com/tap-ns': '' },
      annotations: {
        'openshift.io/display-name': 'Training',
        'openshift.io/description': 'Two\nlines',
        'openshift.io/requester': 'developer',
      },
    });
    expect(stored(DEFAULTS).spec.limits).toEqual([
      {
        type: 'Container',
        defaultRequest: { cpu: '100m' },
        default: { memory: '1Gi' },
      },
    ]);
    expect(stored(QUOTA).spec.hard).toEqual({
      'requests.cpu': '2',
      'requests.memory': '4Gi',
    });
    expect(stored(ADMINS)).toMatchObject({
      roleRef: { kind: 'ClusterRole', name: 'admin' },
      subjects: [{ kind: 'Group', name: 'team-a' }],
    });
  });

  it.each(IN_ORDER.slice(0, -1))(
    'lets a colleague finish after a failure at %s',
    async path => {
      const collection = path.slice(0, path.lastIndexOf('/'));
      api.refuse('post', collection, {
        code: 500,
        message: 'lost',
        once: true,
      });
      await expect(createProject(everything)).rejects.toThrow('run this again');
      expect(api.created).not.toContain(ADMINS);

      await createProject(everything, { as: 'operator' });
      expect(api.created).toEqual(IN_ORDER);
    },
  );

  it('does not let a repeat drop the isolation that was asked for', async () => {
    api.admission = {};
    await expect(createProject({ networkIsolation: true })).rejects.toThrow(
      'without admins',
    );
    api.admission = { nodeSelector, tolerations };
    await expect(createProject()).rejects.toMatchObject(
      refusal('ConflictError'),
    );
  });

  it.each([
    [
      'oidc:team-a',
      { prefix: 'oidc:', groups: [{ catalog: 'team-b', cluster: 'B' }] },
    ],
    [
      'Team A',
      { prefix: 'oidc:', groups: [{ catalog: 'Team-A', cluster: 'Team A' }] },
    ],
  ])('maps the owner to the cluster group %s', async (name, groupMapping) => {
    await createTestRunner({ ...api.config, groupMapping }).createProject();
    expect(stored(ADMINS).subjects).toMatchObject([{ kind: 'Group', name }]);
  });

  it.each([
    { prefix: 'system:' },
    { groups: [{ catalog: 'team-a', cluster: 'system:authenticated' }] },
  ])('takes no system: group from the mapping %j', groupMapping => {
    expect(() => createTestRunner({ ...api.config, groupMapping })).toThrow(
      /groupMapping.*a system: group/,
    );
  });

  it.each([
    { cpuRequest: 2, cpuLimit: '1500m' },
    { memoryRequest: '2Gi', memoryLimit: '2GB' },
  ])('refuses the defaults %j before it reads anything', async limitRange => {
    await expect(createProject({ limitRange })).rejects.toMatchObject(
      refusal('InputError', 'above the limit'),
    );
    expect(api.requests).toEqual([]);
  });

  it('makes an owner who is a user the admin', async () => {
    await createProject({ owner: 'user:developer', admins: [], quota: {} });
    expect(api.created).toEqual([NAMESPACE, WRITER, ADMINS]);
    expect(stored(ADMINS).subjects).toMatchObject([
      { kind: 'User', name: 'developer' },
    ]);
  });

  it.each([
    ['Kubernetes', [], 'scheduler.alpha.kubernetes.io/node-selector'],
    ['OpenShift', [{ name: 'projects' }], 'openshift.io/node-selector'],
  ])("writes only %s's selector annotation", async (_, resources, key) => {
    if (resources.length > 0) {
      api.objects.set('/apis/project.openshift.io/v1', { resources });
    }
    await createProject();
    const { labels, annotations } = stored(NAMESPACE).metadata;
    expect(labels).toEqual({
      'berth/managed': 'true',
      'berth/pool': 'special',
    });
    expect(
      Object.entries(annotations).filter(([name]) => /selector/.test(name)),
    ).toEqual([[key, 'type=special']]);
  });

  it('does not guess the flavour when discovery is refused', async () => {
    const reply = { code: 403, message: 'forbidden' };
    api.refuse('get', '/apis/project.openshift.io/v1', reply);
    await expect(createProject()).rejects.toMatchObject(
      refusal('ServiceUnavailableError'),
    );
    expect(api.created).toEqual([]);
  });

  it.each([
    ['PodNodeSelector', { tolerations }],
    ['PodTolerationRestriction', { nodeSelector }],
    ['PodNodeSelector,PodTolerationRestriction', {}],
  ])('gives no admins without %s, and finishes later', async (flag, partly) => {
    api.admission = partly;
    await expect(createProject()).rejects.toMatchObject(
      refusal('ServiceUnavailableError', `-admission-plugins=${flag}, then`),
    );
    expect(api.created).toEqual([NAMESPACE, WRITER]);

    api.admission = { nodeSelector, tolerations };
    await expect(createProject({ quota: { pods: 1 } })).rejects.toMatchObject(
      refusal(
        'ConflictError',
        'in its admins, quota, container defaults or network isolation',
      ),
    );
    expect(await createProject()).toMatchObject({ changed: true });
    expect(api.created).toEqual([NAMESPACE, WRITER, ADMINS]);
  });

  it('creates nothing on EKS, and still renders', async () => {
    api.objects.set('/version', { gitVersion: 'v1.21.2-eks-0389ca3' });
    for (const dryRun of [true, false]) {
      await expect(createProject({}, { dryRun })).rejects.toMatchObject(
        refusal('InputError', 'runs on EKS'),
      );
    }
    expect((await createProject({ mode: 'render' })).files).toHaveLength(1);
    expect(api.created).toEqual([]);
  });

  it('creates a project on EKS once another shows that a webhook confines its pods', async () => {
    api.objects.set('/version', { gitVersion: 'v1.21.2-eks-0389ca3' });
    const cluster = {
      ...api.config,
      name: 'k8s',
      nodePools: [
        { name: 'special', selector: nodeSelector, groups: ['team-a'] },
      ],
    };
    const [config] = readKubernetesClusters(
      readSettings(
        mockServices.rootConfig({ data: { berth: { kubernetes: [cluster] } } }),
      ).root,
    );
    const witness = {
      name: 'team-a-first',
      restriction: { labels: nodeSelector },
    };
    const clusters = [{ config, witnessProject: () => witness }];
    await createTestRunner(api.config, {}, { clusters }).createProject();
    expect(api.created).toEqual([NAMESPACE, WRITER, ADMINS]);
  });

  it.each([
    ['trialPod.labels', { labels: { 'a b': 'c' } }],
    ['trialPod.resources.memory', { resources: { memory: '1 GB' } }],
  ])('does not start with a bad %s', (key, trialPod) => {
    expect(() => createTestRunner({ ...api.config, trialPod })).toThrow(key);
  });

  it('waits for the default service account', async () => {
    api.refuse('post', `${NAMESPACE}/pods`, {
      code: 403,
      message: 'error looking up service account team-a-ml/default',
      once: true,
    });
    expect(await createProject()).toMatchObject({ changed: true });
  });

  it('gives no admins when the trial pod is refused', async () => {
    const reply = { code: 403, message: 'denied by a webhook' };
    api.refuse('post', `${NAMESPACE}/pods`, reply);
    await expect(createProject()).rejects.toThrow(/without admins.*webhook/);
    expect(api.created).toEqual([NAMESPACE, WRITER]);
  });

  it("takes its account from the token's subject on an older server", async () => {
    api.refuse('post', REVIEWS, { code: 404, message: 'not found' });
    await expect(createProject()).rejects.toThrow("a service account's token");
    expect(api.created).toEqual([]);

    const claims = JSON.stringify({ sub: 'system:serviceaccount:ops:portal' });
    const token = `e30.${Buffer.from(claims).toString('base64url')}.e30`;
    const write = { ...api.config.write, token };
    await createTestRunner({ ...api.config, write }).createProject();
    expect(stored(WRITER).subjects).toEqual([
      { kind: 'ServiceAccount', namespace: 'ops', name: 'portal' },
    ]);
  });

  it('renders the manifests with no write credential', async () => {
    const readOnly = createTestRunner({ ...api.config, write: undefined });
    const { files } = await readOnly.createProject({
      ...everything,
      mode: 'render',
    });
    expect(files).toMatchObject([{ path: 'projects/team-a-ml.yaml' }]);
    expect(
      parseAllDocuments(files![0].content).map(each => each.get('kind')),
    ).toEqual([
      'Namespace',
      'NetworkPolicy',
      'ResourceQuota',
      'LimitRange',
      'RoleBinding',
    ]);
    expect(api.created).toEqual([]);
  });

  it.each([
    ['act for that owner', 'developer', { owner: 'team-b' }],
    ['create a project named', 'developer', { name: 'team-b-ml' }],
    ['use the node pool', 'visitor', { name: 'team-b-ml', owner: 'team-b' }],
    ['write.namespaces', 'operator', { name: 'elsewhere' }],
  ])('refuses with "%s" before it reads anything', async (why, as, input) => {
    await expect(createProject(input, { as })).rejects.toMatchObject(
      refusal('NotAllowedError', why),
    );
    expect(api.requests).toEqual([]);
  });

  it('offers the pools that are open to the caller for an unknown one', async () => {
    await expect(createProject({ nodePool: 'gpu' })).rejects.toMatchObject(
      refusal('InputError', 'Open to you: special, empty.'),
    );
  });
});
