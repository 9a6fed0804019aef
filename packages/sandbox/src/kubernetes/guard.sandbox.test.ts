import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { kubernetesClient } from '../clients';
import { kubectl } from '../commandLines';
import { commandsIn } from '../commandsIn';
import { describeWith } from '../programs';
import { readConnection } from '../readConnection';
import { waitFor } from '../waitFor';
import { createTenant, Tenant } from './__testUtils__/createTenant';
import { setGuard } from './__testUtils__/setGuard';

jest.setTimeout(180_000);

const TOLERATIONS = 'berth-pool-tolerations';
const PLACEMENT = 'berth-pool-no-direct-placement';
const NAMESPACES = 'berth-pool-namespaces';
const RUNTIME_CLASSES = '/apis/node.k8s.io/v1/runtimeclasses';

const admin = kubernetesClient();
const fresh = () => `probe-${randomUUID()}`;
const runtimeClassName = fresh();
const special = { key: 'berth/pool', value: 'special', effect: 'NoSchedule' };
const wildcard = { operator: 'Exists' };
const containers = [{ name: 'probe', image: 'probe' }];
const refusedBy = (policy: string) =>
  `'${policy}' with binding '${policy}' denied request`;

let ordinary: Tenant;
let otherPool: Tenant;

const createPod = (name: string, spec = {}, { api, path } = ordinary) =>
  api.request('POST', `${path}/pods`, {
    metadata: { name },
    spec: { containers, nodeSelector: { type: 'special' }, ...spec },
  });
const patchPod = (name: string, spec: object) =>
  ordinary.api.request('PATCH', `${ordinary.path}/pods/${name}`, { spec });
const createDaemonSet = (name: string, spec = {}) =>
  ordinary.api.request(
    'POST',
    `/apis/apps/v1/namespaces/${ordinary.name}/daemonsets`,
    {
      metadata: { name },
      spec: {
        selector: { matchLabels: { app: name } },
        template: {
          metadata: { labels: { app: name } },
          spec: { containers, ...spec },
        },
      },
    },
  );
async function bind(name: string, resource: string) {
  await createPod(name);
  await ordinary.api.request('POST', `${ordinary.path}/${resource}`, {
    metadata: { name },
    target: { kind: 'Node', name: 'special-1' },
  });
}
async function relabel(subresource: string, labels: object) {
  const { api, path } = ordinary;
  const namespace = await api.request('GET', path);
  Object.assign(namespace.metadata.labels, labels);
  return api.request('PUT', `${path}${subresource}?dryRun=All`, namespace);
}

const listPods = async (query: string) =>
  (await admin.request('GET', `/api/v1/pods?${query}`)).items;
const nodeOf = (name: string) =>
  waitFor(`${name} to get a node`, async () => {
    const [pod] = await listPods(`fieldSelector=metadata.name=${name}`);
    return pod.spec.nodeName;
  });
const nodesRunning = (app: string, count: number) =>
  waitFor(`${count} pods of ${app} to run`, async () => {
    const pods = await listPods(
      `labelSelector=app=${app}&fieldSelector=status.phase=Running`,
    );
    return pods.length >= count && pods.map(pod => pod.spec.nodeName).sort();
  });
const ALL_NODES = ['normal-1', 'normal-2', 'special-1', 'special-2'];

const tolerate = (toleration: object) => (name: string) =>
  createPod(name, { tolerations: [toleration] });
const podWays: [string, string, (name: string) => Promise<unknown>][] = [
  ["the pool's toleration", TOLERATIONS, tolerate(special)],
  [
    'a toleration of every pool',
    TOLERATIONS,
    tolerate({ ...wildcard, key: 'berth/pool' }),
  ],
  ['a toleration of everything', TOLERATIONS, tolerate(wildcard)],
  [
    'a toleration of every NoSchedule taint',
    TOLERATIONS,
    tolerate({ ...wildcard, effect: 'NoSchedule' }),
  ],
  [
    'a toleration that is added later',
    TOLERATIONS,
    async name => {
      const { spec } = await createPod(name);
      await patchPod(name, { tolerations: [...spec.tolerations, special] });
    },
  ],
  [
    "a RuntimeClass's toleration",
    TOLERATIONS,
    name => createPod(name, { runtimeClassName }),
  ],
  [
    "a toleration from another pool's namespace",
    TOLERATIONS,
    name => createPod(name, { tolerations: [special] }, otherPool),
  ],
  ['nodeName', PLACEMENT, name => createPod(name, { nodeName: 'special-1' })],
  [
    'the name of a node that has yet to join',
    PLACEMENT,
    name => createPod(name, { nodeName: 'special-3' }),
  ],
  ['pods/binding', PLACEMENT, name => bind(name, `pods/${name}/binding`)],
  ['a Binding', PLACEMENT, name => bind(name, 'bindings')],
];
const labelWays = ['', '/status', '/finalize'].flatMap(subresource =>
  [{ 'berth/pool': 'special' }, { 'berth/pool-exempt': 'true' }].map(
    labels => [`namespaces${subresource}`, labels, subresource] as const,
  ),
);

beforeAll(async () => {
  await admin.request('POST', RUNTIME_CLASSES, {
    metadata: { name: runtimeClassName },
    handler: 'probe',
    scheduling: { tolerations: [special] },
  });
  ordinary = await createTenant();
  otherPool = await createTenant({ 'berth/pool': 'other' });
});

afterAll(async () => {
  await ordinary.remove();
  await otherPool.remove();
  await admin.request('DELETE', `${RUNTIME_CLASSES}/${runtimeClassName}`);
});

describe('the guard, as the sandbox installs it', () => {
  it.each(podWays)('refuses %s', async (_way, policy, attempt) => {
    await expect(attempt(fresh())).rejects.toThrow(refusedBy(policy));
  });

  it.each(labelWays)('refuses to set, on %s, %j', async (_on, labels, path) => {
    await expect(relabel(path, labels)).rejects.toThrow(refusedBy(NAMESPACES));
  });

  it.each([
    { labels: { 'berth/pool': null } },
    { annotations: { 'scheduler.alpha.kubernetes.io/node-selector': '' } },
    { annotations: { 'openshift.io/node-selector': '' } },
  ])('keeps a project from leaving its pool with %j', async metadata => {
    await expect(
      otherPool.api.request('PATCH', otherPool.path, { metadata }),
    ).rejects.toThrow(refusedBy(NAMESPACES));
  });

  it('refuses the pods of a DaemonSet that tolerates everything', async () => {
    const name = fresh();
    await createDaemonSet(name, { tolerations: [wildcard] });

    const event = await waitFor('the DaemonSet to fail', async () => {
      const { items } = await admin.request(
        'GET',
        `${ordinary.path}/events?fieldSelector=involvedObject.name=${name}`,
      );
      return items[0];
    });

    expect(event.message).toContain(refusedBy(TOLERATIONS));
    expect(await listPods(`labelSelector=app=${name}`)).toEqual([]);
  });

  it('leaves plain pods to the taint', async () => {
    const name = fresh();
    await createPod(name);
    await createDaemonSet(name);

    const scheduled = await waitFor('the scheduler to answer', async () => {
      const pod = await admin.request('GET', `${ordinary.path}/pods/${name}`);
      return pod.status.conditions.find(({ type }) => type === 'PodScheduled');
    });

    expect(scheduled.message).toContain('untolerated taint');
    expect(await nodesRunning(name, 2)).toEqual(['normal-1', 'normal-2']);
  });

  it("runs new pods of the system's DaemonSet and of the pool's project", async () => {
    for (const namespace of ['kube-system', 'team-a-ml']) {
      await admin.request('DELETE', `/api/v1/namespaces/${namespace}/pods`, {
        gracePeriodSeconds: 0,
      });
    }

    expect(await nodesRunning('node-agent', 4)).toEqual(ALL_NODES);
    expect(await nodesRunning('recommender', 2)).toEqual(
      Array(2).fill(expect.stringMatching(/^special-/)),
    );
  });

  it('leaves alone a namespace that an administrator exempted', async () => {
    const exempt = await createTenant({ 'berth/pool-exempt': 'true' });
    try {
      const spec = { nodeName: 'special-1', tolerations: [wildcard] };
      expect(await createPod(fresh(), spec, exempt)).toHaveProperty(
        'spec.nodeName',
        'special-1',
      );
    } finally {
      await exempt.remove();
    }
  });

  it('grants pools one by one, and openshift- names to none of their holders', async () => {
    const name = fresh();
    const rbac = '/apis/rbac.authorization.k8s.io/v1';
    const create = (metadata: object) =>
      ordinary.api.request('POST', '/api/v1/namespaces?dryRun=All', {
        metadata: { name, ...metadata },
      });
    await admin.request('POST', `${rbac}/clusterroles`, {
      metadata: { name },
      rules: [
        { apiGroups: [''], resources: ['namespaces'], verbs: ['create'] },
        {
          apiGroups: ['berth'],
          resources: ['nodepools'],
          resourceNames: ['other'],
          verbs: ['assign'],
        },
      ],
    });
    await admin.request('POST', `${rbac}/clusterrolebindings`, {
      metadata: { name },
      roleRef: { kind: 'ClusterRole', name },
      subjects: [{ kind: 'User', name: ordinary.user }],
    });

    try {
      await waitFor('the granted pool to be accepted', () =>
        create({ labels: { 'berth/pool': 'other' } }),
      );
      await expect(
        create({ labels: { 'berth/pool': 'special' } }),
      ).rejects.toThrow('the verb assign');
      await expect(create({ name: 'openshift-probe' })).rejects.toThrow(
        'the verb exempt',
      );
    } finally {
      await admin.request('DELETE', `${rbac}/clusterrolebindings/${name}`);
      await admin.request('DELETE', `${rbac}/clusterroles/${name}`);
    }
  });
});

describe('the tools that a cluster needs', () => {
  const RBAC = '/apis/rbac.authorization.k8s.io/v1';
  const DENIED = 'denied request';
  const exists = (key: string) => ({ ...wildcard, key, effect: 'NoSchedule' });
  // What each sets of the fields that the guard reads.
  const agents: [string, object][] = [
    ["Longhorn's instance manager", { nodeName: 'special-1' }],
    [
      "local-path's helper",
      {
        nodeName: 'special-1',
        tolerations: [exists('node.kubernetes.io/disk-pressure')],
      },
    ],
    [
      "the GPU operator's validator",
      {
        nodeName: 'special-1',
        tolerations: [exists('nvidia.com/gpu'), exists('berth/pool')],
      },
    ],
    [
      "GKE's collector",
      {
        tolerations: ['NoExecute', 'NoSchedule'].map(effect => ({
          ...wildcard,
          effect,
        })),
      },
    ],
  ];

  let agent: Tenant;
  let developer: Tenant;
  const original = fresh();
  beforeAll(async () => {
    [agent, developer] = await Promise.all([createTenant(), createTenant()]);
    await createPod(original, { nodeSelector: {} }, developer);
    await nodeOf(original);
  });
  afterAll(() => Promise.all([agent.remove(), developer.remove()]));

  function runFromDocs(words: string) {
    const { kubernetes, runDir } = readConnection();
    const env = {
      PATH: process.env.PATH,
      KUBECONFIG: kubernetes.kubeconfig,
      KUBECACHEDIR: join(runDir, 'kubectl'),
    };
    const commands = commandsIn('docs/guard.md', words);
    return execFileSync('sh', ['-ec', commands], { env, encoding: 'utf8' });
  }

  /** `oc debug pod` sends the stored spec again, with `--node-name` in place of its node if that is given. */
  async function ocDebug(changes = {}) {
    const { spec } = await admin.request(
      'GET',
      `${developer.path}/pods/${original}`,
    );
    return createPod(
      fresh(),
      { nodeSelector: {}, ...spec, ...changes },
      developer,
    );
  }

  it.each(agents)(
    'refuses %s, and names the label that it needs',
    async (_agent, spec) => {
      await expect(createPod(fresh(), spec, agent)).rejects.toThrow(
        'berth/pool-exempt=true',
      );
    },
  );

  it.each(agents)(
    'runs %s once its namespace has that label',
    async (_agent, spec) => {
      await admin.request('PATCH', agent.path, {
        metadata: { labels: { 'berth/pool-exempt': 'true' } },
      });
      const name = fresh();
      await waitFor('the exemption', () => createPod(name, spec, agent));
      expect(await nodeOf(name)).toMatch(/^special-/);
    },
  );

  it("runs an administrator's kubectl debug node in any namespace", async () => {
    const output = await kubectl([
      ...['debug', 'node/special-1', '--image=probe', '--profile=general'],
      ...['--namespace', ordinary.name],
    ]);
    const [name] = /node-debugger-\S+/.exec(output)!;
    const { spec } = await admin.request(
      'GET',
      `${ordinary.path}/pods/${name}`,
    );
    expect(spec).toMatchObject({
      nodeName: 'special-1',
      tolerations: [wildcard],
    });

    await expect(createPod(fresh(), spec)).rejects.toThrow(DENIED);
  });

  it('lets no toleration through for the verb place alone, which an operator may hold', async () => {
    await expect(
      createPod(
        fresh(),
        { tolerations: [special] },
        { ...ordinary, api: admin },
      ),
    ).rejects.toThrow(refusedBy(TOLERATIONS));
  });

  it("runs a developer's kubectl debug of a pod", async () => {
    const name = fresh();
    const debug = (...flags: string[]) =>
      kubectl([
        ...['debug', original, '--image=probe', '--profile=general', ...flags],
        ...['--namespace', developer.name, '--as', developer.user],
      ]);
    await debug(`--copy-to=${name}`);
    expect(await nodeOf(name)).toMatch(/^normal-/);
  });

  it('runs oc debug pod with the flag that its refusal names', async () => {
    await expect(ocDebug()).rejects.toThrow("--node-name=''");
    const { metadata } = await ocDebug({ nodeName: '' });
    expect(await nodeOf(metadata.name)).toMatch(/^normal-/);
  });

  describeWith('jq')('with the commands of the guide', () => {
    afterAll(async () => {
      for (const plural of ['clusterrolebindings', 'clusterroles']) {
        await admin.send('DELETE', `${RBAC}/${plural}/berth-shared-nodes`);
      }
    });

    it('finds a namespace whose pod names its node, and none whose pods were scheduled', async () => {
      const named = { nodeName: 'normal-1' };
      await createPod(fresh(), named, { ...otherPool, api: admin });
      const listed = runFromDocs('--show-managed-fields').split('\n');
      expect(listed).toEqual(
        expect.arrayContaining([otherPool.name, 'kube-system']),
      );
      expect(listed).not.toContain(developer.name);
    });

    it('runs plain oc debug pod on the shared nodes, and keeps every way to the pool closed', async () => {
      // The taint alone must keep a node out of the grant.
      await kubectl(['label', 'node', 'special-1', 'berth/pool-']);
      try {
        runFromDocs('berth-shared-nodes');
      } finally {
        await kubectl(['label', 'node', 'special-1', 'berth/pool=special']);
      }
      const role = await admin.request(
        'GET',
        `${RBAC}/clusterroles/berth-shared-nodes`,
      );
      expect(JSON.stringify(role.rules)).not.toContain('special');
      const { spec } = await waitFor('the grant', () => ocDebug());
      expect(spec.nodeName).toBe(await nodeOf(original));

      for (const [, policy, attempt] of podWays) {
        await expect(attempt(fresh())).rejects.toThrow(refusedBy(policy));
      }
    });
  });
});

describe('changing the guard', () => {
  afterAll(() => setGuard('enforcing', ordinary));

  describe('once it is removed', () => {
    beforeAll(() => setGuard('removed', ordinary));

    it.each(podWays)('%s reaches the pool', async (_way, _policy, attempt) => {
      const name = fresh();
      await attempt(name);
      expect(await nodeOf(name)).toMatch(/^special-/);
    });

    it.each(labelWays)('%s takes %j', async (_on, labels, path) => {
      expect(await relabel(path, labels)).toMatchObject({
        metadata: { labels },
      });
    });

    it('a DaemonSet that tolerates everything runs everywhere', async () => {
      const name = fresh();
      await createDaemonSet(name, { tolerations: [wildcard] });
      expect(await nodesRunning(name, 4)).toEqual(ALL_NODES);
    });
  });

  describe('in its warn-only variant', () => {
    beforeAll(() => setGuard('warn-only', ordinary));

    const run = (spec: object) => [
      ...['run', fresh(), '--image=probe'],
      `--overrides=${JSON.stringify({ spec })}`,
    ];
    it.each([
      [TOLERATIONS, () => run({ tolerations: [special] })],
      [PLACEMENT, () => run({ nodeName: 'special-1' })],
      [NAMESPACES, () => ['label', 'ns', ordinary.name, 'berth/pool=special']],
    ])('%s warns, and lets through', async (policy, command) => {
      const attempt = (...flags: string[]) =>
        kubectl([
          ...command(),
          ...['-n', ordinary.name, '--as', ordinary.user, '--dry-run=server'],
          ...flags,
        ]);

      const warning = await waitFor('a warning', () =>
        attempt('--warnings-as-errors').then(
          () => undefined,
          error => error.stderr,
        ),
      );

      expect(warning).toContain(
        `Warning: Validation failed for ValidatingAdmissionPolicy '${policy}'`,
      );
      expect(await attempt()).toMatch(/created|labeled/);
    });
  });

  it('lets an older pod change, but not pass its scheduling gate', async () => {
    const [early, late] = [fresh(), fresh()];
    const spec = { tolerations: [special], schedulingGates: [{ name: 'a' }] };
    await setGuard('removed', ordinary);
    await createPod(early, spec);
    await createPod(late, spec);
    await patchPod(early, { schedulingGates: null });
    expect(await nodeOf(early)).toMatch(/^special-/);

    await setGuard('enforcing', ordinary);

    await expect(patchPod(late, { schedulingGates: null })).rejects.toThrow(
      refusedBy(TOLERATIONS),
    );
    for (const name of [early, late]) {
      expect(
        await patchPod(name, { activeDeadlineSeconds: 600 }),
      ).toHaveProperty('spec.activeDeadlineSeconds');
    }
  });
});
