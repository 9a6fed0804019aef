import { autoscalerRenderOperation } from './autoscaler/autoscalerRenderOperation';
import { operationDefinitions } from './operationDefinitions';
import { parseOperationInput } from './parseOperationInput';
import { projectCreateOperation } from './project/projectCreateOperation';
import { workloadCreateOperation } from './workload/workloadCreateOperation';

const volume = { mountPath: '/data', size: '1,5 GiB' };
const workload = (changes: object) =>
  parseOperationInput(workloadCreateOperation, {
    cluster: 'tap',
    namespace: 'shop',
    name: 'orders',
    owner: 'Payments',
    image: 'registry.example.com:5000/shop/orders:1.4',
    volumes: [volume],
    ...changes,
  });
const project = (changes: object) =>
  parseOperationInput(projectCreateOperation, {
    cluster: 'tap',
    name: 'training',
    owner: 'user:default/analyst',
    nodePool: 'gpu',
    ...changes,
  });
const git = (source: object) => ({
  image: undefined,
  git: { url: 'https://git.example.com/a.git', branch: 'main', ...source },
});

/** An operation's first example, with changes. */
const example = (id: string, changes: object) => {
  const definition = operationDefinitions.find(each => each.id === id);
  return parseOperationInput(definition, {
    ...definition.examples[0].input,
    ...changes,
  });
};

describe('any operation', () => {
  it('refuses half of a character, and takes a whole one', () => {
    const withValue = value => () => workload({ env: [{ name: 'A', value }] });
    expect(withValue('\ud83d')).toThrow('env[0].value: Remove the broken');
    expect(withValue('\ud83d\udcbe')).not.toThrow();
  });

  it.each(operationDefinitions)('$id accepts its own examples', definition => {
    expect(definition.examples.length).toBeGreaterThan(0);
    for (const { input } of definition.examples) {
      expect(() => parseOperationInput(definition, input)).not.toThrow();
    }
  });

  it('points out a no-break space', () => {
    expect(() => workload({ name: 'orders\u00a0' })).toThrow(
      '- name: It has a no-break space',
    );
    expect(() => workload({ name: 'orders ' })).toThrow(
      /- name: (?!.*no-break)/,
    );
  });

  it.each([undefined, null, 'text', []])('refuses %p as an input', input => {
    expect(() => parseOperationInput(workloadCreateOperation, input)).toThrow(
      '- input: ',
    );
  });

  it('reports every problem at once, each under its field', () => {
    expect(() =>
      workload({
        cluster: undefined,
        image: undefined,
        volumes: [{ ...volume, size: '5', hostPath: '/' }],
      }),
    ).toThrow(
      [
        'The input is not valid:',
        '- cluster: This is required.',
        '- volumes[0].size: "5" has no unit. Write it like 5Gi.',
        '- volumes[0].hostPath: There is no such field.',
        '- image: Give either an image or a Git repository.',
      ].join('\n'),
    );
  });
});

describe("a workload's input", () => {
  it('is read with a full owner, an exact size and defaults', () => {
    expect(workload({})).toMatchObject({
      owner: 'group:default/payments',
      mode: 'apply',
      volumes: [
        { name: 'data', size: { bytes: 1_610_612_736, quantity: '1.5Gi' } },
      ],
    });
  });

  it.each([
    'https://git.example.com/shop/orders.git',
    'ssh://git@git.example.com:2222/shop/orders.git',
    'git@git.example.com:shop/orders.git',
  ])('takes the repository %s', url => {
    expect(workload(git({ url })).git).toEqual({ url, branch: 'main' });
  });

  it.each([
    ['name', { name: '1a' }],
    ['name', { name: 'a.b' }],
    ['name', { name: 'a'.repeat(56) }],
    ['namespace', { namespace: '../kube-system' }],
    ['owner', { owner: 'component:default/orders' }],
    ['mode', { mode: 'delete' }],
    ['image', { image: 'orders latest' }],
    ['image', { git: git({}).git }],
    ['git', git({ branch: undefined })],
    ['git', git({ tag: 'v1' })],
    ['git.url', git({ url: 'https://me:secret@git.example.com/a.git' })],
    ['git.url', git({ url: 'file:///etc' })],
    ['git.branch', git({ branch: '--force' })],
    ['volumes', { volumes: [] }],
    ['volumes[1].name', { volumes: [volume, { ...volume, mountPath: '/b' }] }],
    [
      'volumes[1].mountPath',
      { volumes: [volume, { ...volume, name: 'b', mountPath: '/data/' }] },
    ],
    [
      'volumes[0].name',
      { fsGroup: 1, volumes: [{ ...volume, name: 'a'.repeat(57) }] },
    ],
    ['ports[1].port', { ports: [{ port: 80 }, { port: 80, name: 'b' }] }],
    ['ports[0].name', { ports: [{ port: 80, name: '80' }] }],
    ['env[1].name', { env: [{ name: 'A' }, { name: 'A' }] }],
    [
      'resources.requests.cpu',
      { resources: { requests: { cpu: 2 }, limits: { cpu: '500m' } } },
    ],
    ['git', { ...git({}), delivery: 'direct' }],
    ['hasTests', { hasTests: true, delivery: 'direct' }],
  ])('is refused for its %s: %j', (field, changes) => {
    expect(() => workload(changes)).toThrow(`- ${field}: `);
  });

  it.each([
    ['mountPath', '/'],
    ['mountPath', 'data'],
    ['mountPath', '/data/../etc'],
    ['mountPath', '/a:b'],
    ['size', '500m'],
    ['size', 5],
    ['storageClass', '../fast'],
    ['accessMode', 'ReadOnlyMany'],
  ])("is refused for its volume's %s %p", (field, value) => {
    expect(() =>
      workload({ volumes: [{ ...volume, [field]: value }] }),
    ).toThrow(`- volumes[0].${field}: `);
  });
});

describe("a project's input", () => {
  it('may have a name that only resembles a reserved one', () => {
    expect(project({ name: 'kubeflow' }).name).toBe('kubeflow');
  });

  it.each([
    ['name', { name: 'default' }],
    ['name', { name: 'kube-system' }],
    ['name', { name: 'openshift' }],
    ['name', { name: 'a' }],
    ['admins[0].name', { admins: [{ kind: 'Group', name: 'system:masters' }] }],
    ['admins[0].name', { admins: [{ kind: 'User', name: 'a\nb' }] }],
    ['admins[0].kind', { admins: [{ kind: 'ServiceAccount', name: 'a' }] }],
    ['quota.cpu', { quota: { cpu: 0 } }],
    ['quota.cpu', { quota: { cpu: 'four' } }],
    ['quota.memory', { quota: { memory: '16' } }],
  ])('is refused for its %s: %j', (field, changes) => {
    expect(() => project(changes)).toThrow(`- ${field}: `);
  });
});

describe.each(
  operationDefinitions.filter(
    ({ id, input }) => id.endsWith(':render') || 'mode' in input.shape,
  ),
)('the folder for the files of $id', ({ id }) => {
  it('may be any inside the repository', () => {
    for (const targetPath of ['.', 'apps/orders/', '.github/a', 'a..b']) {
      expect(example(id, { targetPath })).toMatchObject({ targetPath });
    }
  });

  it("is neither outside it nor Git's own", () => {
    const outside = ['..', '../a', 'a/../..', '/etc', 'C:\\a', '..\\a'];
    for (const targetPath of [...outside, '.git', 'a/.GIT/hooks', './.git']) {
      expect(() => example(id, { targetPath })).toThrow('- targetPath: ');
    }
  });
});

describe('a checksum', () => {
  const sum = 'ab'.repeat(32);
  const read = pluginChecksum =>
    example(autoscalerRenderOperation.id, { pluginChecksum }).pluginChecksum;

  it.each([
    sum,
    `SHA256:${sum.toUpperCase()}`,
    `${sum}  plugin.zip\n`,
    ` ${sum} *plugin.zip`,
  ])('is read from %j', text => {
    expect(read(text)).toBe(`sha256:${sum}`);
  });

  it.each([sum.slice(1), `${sum}0`, `${sum}  a.zip\n${sum}  b.zip`])(
    'is not read from %j',
    text => {
      expect(() => read(text)).toThrow('- pluginChecksum: ');
    },
  );
});

const setAndRemoved = { env: [{ name: 'A', value: '1' }], removeEnv: ['A'] };

it.each([
  ['berth:tap:workload:delete', 'confirm', { confirm: 'other' }],
  ['berth:nomad:job:stop', 'confirm', { confirm: 'other' }],
  ['berth:tap:workload:update', 'removeEnv[0]', setAndRemoved],
  ['berth:nomad:job:update', 'removeEnv[0]', setAndRemoved],
  ['berth:openshift:project:update', 'nodePool', { nodePool: 'gpu' }],
  ['berth:nomad:volume:transfer', 'owner', { owner: 'component:a' }],
])('%s is refused for its %s', (id, field, changes) => {
  expect(() => example(id, changes)).toThrow(`- ${field}: `);
});
