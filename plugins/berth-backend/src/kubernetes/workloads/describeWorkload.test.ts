import { eventually } from '../../__testUtils__/eventually';
import { followSource } from '../../__testUtils__/followSource';
import { mockKubernetes, refusal } from '../__testUtils__/mockKubernetes';
import { createKubernetesSource, kubernetesRules } from '../source';

const api = mockKubernetes();

const labels = { 'apps.tanzu.vmware.com/workload-type': 'server-with-volumes' };
const workload = (status = {}, spec = {}) => ({
  metadata: { name: 'orders', namespace: 'shop', generation: 2, labels },
  spec,
  status: { observedGeneration: 2, ...status },
});
const ready = (status: string, reason = '', message = '') => [
  { type: 'Ready', status, reason, message },
];
const failing = {
  conditions: ready('False'),
  resources: [
    { name: 'source-provider', conditions: ready('True') },
    {
      name: 'source-tester',
      conditions: ready('False', 'Failed', '2 tests failed\nat line 1'),
    },
    {
      name: 'image-provider',
      conditions: ready('False', 'TemplateStampFailure'),
    },
    { name: 'app-config', conditions: ready('Unknown') },
  ],
};

async function describeOne(wire: object) {
  api.lists.workloads = [wire];
  const cluster = api.follow();
  await eventually(() => expect(cluster.entry('orders')).toBeDefined());
  return cluster.entry('orders');
}

describe("a workload's health", () => {
  const podLabels = {
    'carto.run/workload-name': 'orders',
    'app.kubernetes.io/component': 'run',
  };
  const metadata = {
    name: 'orders',
    namespace: 'shop',
    labels: podLabels,
    creationTimestamp: '2020-01-01T00:00:00Z',
  };
  const deployment = (replicas, status) => ({
    metadata,
    spec: { replicas, template: { metadata: { labels: podLabels } } },
    status,
  });
  const pod = (phase, state) => ({
    metadata,
    spec: { nodeName: 'node-1', containers: [{ name: 'main' }] },
    status: { phase, containerStatuses: [{ name: 'main', state }] },
  });
  const refused = {
    type: 'ReplicaFailure',
    message: 'exceeded quota: small',
    lastTransitionTime: metadata.creationTimestamp,
  };

  it.each([
    ['unknown', 'It may be delivered to another', {}],
    ['idle', 'scaled to no pods', { deployments: [deployment(0, {})] }],
    [
      'working',
      'Runs as orders on node-1',
      { pods: [pod('Running', { running: {} })] },
    ],
    [
      'failing',
      'ImagePullBackOff',
      { pods: [pod('Pending', { waiting: { reason: 'ImagePullBackOff' } })] },
    ],
    [
      'failing',
      'exceeded quota: small',
      { deployments: [deployment(1, { conditions: [refused] })] },
    ],
  ])(
    'is %s, saying "%s", under a ready chain',
    async (health, words, lists) => {
      Object.assign(api.lists, lists);
      const { resource } = await describeOne(
        workload({ conditions: ready('True') }),
      );
      expect(resource.health).toBe(health);
      expect(resource.findings[0]?.summary ?? resource.healthSummary).toMatch(
        words,
      );
    },
  );

  describe('on a run cluster', () => {
    const volumes = [{ name: 'data', mountPath: '/data', size: '1Gi' }];
    const claim = {
      metadata: { ...metadata, name: 'orders-data', uid: 'a' },
      spec: { resources: { requests: { storage: '3Gi' } } },
      status: { phase: 'Bound', capacity: { storage: '3Gi' } },
    };
    const running = pod('Running', { running: {} });
    const blocked = pod('Pending', { waiting: { reason: 'ImagePullBackOff' } });
    const everything = () => true;
    const onlyBuild = ({ cluster }) => cluster === 'build';
    let followed;
    afterEach(() => followed.stop());

    /** Each run cluster is the same mock under its name, and has the lists that `runs` gives it. */
    async function follow(runs) {
      api.lists.workloads = [
        workload(
          { conditions: ready('True') },
          { params: [{ name: 'berthStorage', value: { volumes } }] },
        ),
      ];
      api.fault = ({ path, plural, watch }) => {
        const lists = runs[path.split('/')[1]];
        if (lists?.refuses === plural) {
          return refusal(403);
        }
        return lists && !watch
          ? Response.json({
              items: lists[plural] ?? [],
              metadata: { resourceVersion: '0' },
            })
          : undefined;
      };
      const runClusters = Object.keys(runs);
      const at = name => ({
        name,
        url: `http://kubernetes.test/${name}`,
        token: 'token',
      });
      followed = followSource({
        berth: {
          kubernetes: [{ ...at('build'), runClusters }, ...runClusters.map(at)],
          timing: { refreshInterval: '1s' },
        },
        createSource: createKubernetesSource,
        rules: kubernetesRules,
      });
      await eventually(() =>
        expect(
          followed.inventory.clusters.flatMap(({ cluster }) =>
            cluster.model.reads.statuses().map(({ state }) => state),
          ),
        ).not.toContain('not-read-yet'),
      );
      await followed.settled();
      return mayRead => followed.entry('orders').disclose(mayRead).resource;
    }

    it('works, with the claims and pods of each cluster that has it', async () => {
      const show = await follow({
        'run-1': { pods: [running], persistentvolumeclaims: [claim] },
        'run-2': {},
      });
      expect(show(everything)).toMatchObject({
        health: 'working',
        healthSummary:
          'On run-1: Runs as orders on node-1. Berth sees no server for it on run-2.',
        volumes: [
          {
            cluster: 'run-1',
            phase: 'Bound',
            capacityBytes: 3 * 2 ** 30,
            entityRef: expect.stringContaining('orders-data'),
          },
          { cluster: 'run-2', requestedBytes: 2 ** 30 },
        ],
      });
      expect(show(everything).volumes[1]).not.toHaveProperty('unknown');
    });

    it('fails with a pod that is blocked on one of them', async () => {
      const show = await follow({
        'run-1': { pods: [running] },
        'run-2': { pods: [blocked] },
      });
      expect(show(everything)).toMatchObject({
        health: 'failing',
        findings: [
          {
            summary: expect.stringMatching(/^On run-2: .*ImagePullBackOff/),
            fix: { description: expect.stringContaining('against run-2') },
          },
        ],
      });
    });

    it.each([
      ['working', running],
      ['failing', blocked],
    ])(
      'is %s without a word of a cluster that the viewer may not read',
      async (health, each) => {
        const show = await follow({
          'run-1': { pods: [each], persistentvolumeclaims: [claim] },
        });
        const { resource, dependsOn } = followed.entry('orders');
        expect(dependsOn).toEqual([]);
        for (const shown of [resource, show(onlyBuild)]) {
          expect(shown.health).toBe(health);
          expect(JSON.stringify(shown)).not.toMatch(/node-1|ImagePull|Bound/);
          expect(shown.volumes).toEqual([
            {
              name: 'data',
              mountPath: '/data',
              claimName: 'orders-data',
              requestedBytes: 2 ** 30,
              cluster: 'run-1',
              unknown: true,
            },
          ]);
        }
      },
    );

    it.each([
      ['nodes', running, undefined],
      ['nodes', blocked, undefined],
      ['persistentvolumeclaims', running, true],
    ])(
      'is unknown when Berth cannot read its %s (%#)',
      async (refuses, each, unknown) => {
        const show = await follow({
          'run-1': { pods: [running] },
          'run-2': { pods: [each], refuses },
        });
        expect(show(everything)).toMatchObject({
          health: 'unknown',
          healthSummary: expect.stringContaining('whether this works on run-2'),
          findings: [],
        });
        expect(show(everything).volumes[1].unknown).toBe(unknown);
      },
    );
  });

  it.each([
    ['starting', 5, []],
    ['failing', 90, ['waited at the step image-provider']],
  ])(
    'is %s when its chain has waited for %d minutes',
    async (health, minutes, summaries) => {
      const lastTransitionTime = new Date(Date.now() - minutes * 60_000);
      const conditions = [{ ...ready('Unknown')[0], lastTransitionTime }];
      const resources = [{ name: 'image-provider', conditions }];
      const { resource } = await describeOne(
        workload({ conditions, resources }),
      );
      expect(resource).toMatchObject({
        health,
        findings: summaries.map(words => ({
          code: 'workload-stalled',
          summary: expect.stringContaining(words),
        })),
      });
    },
  );

  it('fails when no controller looks at its latest change', async () => {
    api.lists.workloads = [workload({ observedGeneration: 1 })];
    const cluster = api.follow({}, { grace: '100ms' });
    await eventually(() =>
      expect(cluster.resource('orders')).toMatchObject({
        health: 'failing',
        findings: [{ code: 'workload-stalled' }],
      }),
    );
  });
});

describe('a workload', () => {
  it('tells of its first failing step in plain words', async () => {
    const summary = 'The tests did not pass: 2 tests failed.';
    expect((await describeOne(workload(failing))).resource).toMatchObject({
      state: 'failed',
      steps: ['ready', 'failed', 'failed', 'waiting'].map(state => ({ state })),
      failure: { step: 'source-tester', summary },
      findings: [{ code: 'workload-failing', summary }],
    });
  });

  it('tells of a failure before any step', async () => {
    const { resource } = await describeOne(
      workload({ conditions: ready('False', 'SupplyChainNotFound') }),
    );
    expect(resource.failure).toEqual({
      summary: 'No supply chain takes this workload.',
    });
  });

  it('is not judged by the status of an earlier generation', async () => {
    const { resource } = await describeOne(
      workload({ ...failing, observedGeneration: 1 }),
    );
    expect(resource).toMatchObject({
      state: 'unknown',
      failure: undefined,
      findings: [],
    });
    expect(resource.steps[1].state).toBe('unknown');
  });

  it('keeps no password from its env, its address or a message', async () => {
    const url = 'https://me:hunter2@git.example.com/a.git';
    const record = await describeOne(
      workload(
        { conditions: ready('False', '', `cannot clone ${url}`) },
        { source: { git: { url } }, env: [{ name: 'A', value: 'hunter2' }] },
      ),
    );
    expect(record.resource.git.url).toBe('https://git.example.com/a.git');
    expect(JSON.stringify(record)).not.toContain('hunter2');
  });

  it('lists the volumes that it can read, and depends on no claim that is missing', async () => {
    const volumes = [
      null,
      { name: 7 },
      { name: 'logs', size: '1Gi', mountPath: {} },
    ];
    const record = await describeOne(
      workload({}, { params: [{ name: 'berthStorage', value: { volumes } }] }),
    );
    expect(record.resource.volumes).toEqual([
      { name: 'logs', claimName: 'orders-logs', requestedBytes: 2 ** 30 },
    ]);
    expect(record.dependsOn).toEqual([]);
  });
});

it.each([
  [
    'has none when it lacks the API',
    404,
    ['kubernetes-volume-claim', 'tap-workload'],
  ],
  [
    'proves nothing about workloads that it will not list',
    403,
    ['kubernetes-volume-claim'],
  ],
])('a cluster %s', async (_, code, types) => {
  api.groups =
    code === 404
      ? []
      : [{ versions: [{ groupVersion: 'carto.run/v1alpha1' }] }];
  api.fault = ({ plural }) => {
    if (plural === 'v1alpha1') {
      return Response.json({ resources: [{ name: 'workloads' }] });
    }
    return plural === 'workloads' ? refusal(code) : undefined;
  };
  const cluster = api.follow();
  await eventually(() => {
    expect(cluster.complete().map(({ type }) => type)).toEqual([
      ...types,
      'kubernetes-server',
      'kubernetes-node-pool',
      'restricted-project',
    ]);
    expect(cluster.status().missingRights).toHaveLength(code === 403 ? 1 : 0);
  });
});
