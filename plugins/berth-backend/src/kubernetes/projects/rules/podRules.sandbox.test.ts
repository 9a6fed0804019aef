import { kubectl, waitFor } from '@berth/sandbox';
import { eventually } from '../../../__testUtils__/eventually';
import { claimStates } from '../../__testUtils__/claimStates';
import { followCluster } from '../../__testUtils__/followCluster';
import { kubernetesFixtures } from '../../__testUtils__/kubernetesFixtures';
import { sandboxCluster } from '../../__testUtils__/sandboxCluster';

jest.setTimeout(90_000);
const k8s = kubernetesFixtures();
const { own, post, node } = claimStates(k8s);
const container = { name: 'main', image: 'main' };
const tolerations = [{ key: k8s.namespace, operator: 'Exists' }];
const template = (spec = {}) => ({
  metadata: { labels: { app: 'app' } },
  spec: { containers: [container], ...spec },
});

async function project(word, selector = 'type=normal', defaults = []) {
  const annotations = {
    'scheduler.alpha.kubernetes.io/defaultTolerations':
      JSON.stringify(defaults),
    'scheduler.alpha.kubernetes.io/node-selector': selector,
  };
  const name = own(word);
  await k8s.create('/api/v1/namespaces', { metadata: { name, annotations } });
  await waitFor('the account', () =>
    k8s.admin.request(
      'GET',
      `/api/v1/namespaces/${name}/serviceaccounts/default`,
    ),
  );
  return (plural, spec, group = 'api/v1') =>
    post(`/${group}/namespaces/${name}/${plural}`, {
      metadata: { name: 'app' },
      spec,
    });
}

const selector = { matchLabels: { app: 'app' } };
const CONTROLLERS = [
  ['Deployment', 'apis/apps/v1', { selector, template: template() }],
  ['StatefulSet', 'apis/apps/v1', { selector, template: template() }],
  ['DaemonSet', 'apis/apps/v1', { selector, template: template() }],
  ['ReplicaSet', 'apis/apps/v1', { selector, template: template() }],
  ['ReplicationController', 'api/v1', { template: template() }],
  ['Job', 'apis/batch/v1', { template: template({ restartPolicy: 'Never' }) }],
];

let cluster;
beforeAll(async () => {
  const nodePools = [
    { name: own('pool'), selector: { type: own('zero') } },
    { name: own('full'), selector: { type: own('small') } },
  ];
  cluster = followCluster({ ...sandboxCluster(), nodePools }, { grace: '1s' });
  const huge = { ...container, resources: { requests: { cpu: '100' } } };
  await Promise.all([
    ...CONTROLLERS.map(async ([kind, group, spec]) => {
      const add = await project(kind.toLowerCase());
      await add('resourcequotas', { hard: { 'requests.cpu': '4' } });
      // A quota refuses nothing until its controller has written its status.
      await waitFor("the quota's status", async () => {
        const { status } = await k8s.admin.request(
          'GET',
          `/api/v1/namespaces/${own(kind.toLowerCase())}/resourcequotas/app`,
        );
        return status?.used;
      });
      await add(`${kind.toLowerCase()}s`, spec, group);
    }),
    project('plain').then(add => add('pods', template().spec)),
    project('huge').then(add => add('pods', { containers: [huge] })),
    project('typo').then(add =>
      add('pods', { containers: [{ name: 'main', image: 'no-such-image' }] }),
    ),
    project('diskless').then(add =>
      add('pods', {
        containers: [container],
        volumes: [
          { name: 'data', persistentVolumeClaim: { claimName: 'nothing' } },
        ],
      }),
    ),
    node('tainted', { type: own('tainted') }).then(async () => {
      const add = await project(
        'fenced',
        `type=${own('tainted')}`,
        tolerations,
      );
      await add(
        'daemonsets',
        { selector, template: template() },
        'apis/apps/v1',
      );
    }),
    node('stray').then(async () => {
      const add = await project('agent');
      const spec = { selector, template: template({ tolerations }) };
      await add('daemonsets', spec, 'apis/apps/v1');
    }),
  ]);
});
afterAll(() => cluster.stop());

const seen = word => cluster.resource(own(word));
const expectSeen = (word, fields) =>
  eventually(() => expect(seen(word)).toMatchObject(fields));
async function expectFinding(word, health, code, words) {
  await expectSeen(word, {
    health,
    findings: [{ code, summary: expect.stringContaining(words) }],
  });
  return seen(word).findings[0];
}

it('is green for a project whose pod runs on the shared workers', async () => {
  await expectSeen('plain', {
    health: 'working',
    healthSummary: expect.stringMatching(/^Runs app on normal-\d\.$/),
    findings: [],
  });
});

it.each(CONTROLLERS)('names the quota that refuses a %s', async kind => {
  const finding = await expectFinding(
    kind.toLowerCase(),
    'failing',
    'pods-refused',
    `The ${kind} app cannot create its pods, because the quota app demands requests.cpu of every container`,
  );
  expect(await k8s.runFix(finding)).toContain('must specify requests.cpu');
});

it('turns green once the container has the requests', async () => {
  await kubectl([
    ...['set', 'resources', `--namespace=${own('deployment')}`],
    ...['deployment/app', '--requests=cpu=10m'],
  ]);
  await expectSeen('deployment', { health: 'working', findings: [] });
});

it.each([
  ['huge', 'failing', 'pods-unschedulable', 'Insufficient cpu'],
  ['typo', 'failing', 'consumer-failing', 'ImagePullBackOff'],
])('says why the pod of %s does not run', async (word, health, code, words) => {
  const finding = await expectFinding(word, health, code, words);
  expect(await k8s.runFix(finding)).toContain(words);
});

it('does not ask for more nodes when a claim is missing', async () => {
  const { fix } = await expectFinding(
    'diskless',
    'failing',
    'pods-unschedulable',
    '"nothing" not found',
  );
  expect(fix.description).toMatch(/^The pod waits for a volume/);
});

it.each(['agent', 'fenced'])(
  "gives the DaemonSet of %s the project's selector and tolerations",
  async word => {
    await k8s.runFix(
      await expectFinding(
        word,
        'failing',
        'daemonset-outside-selector',
        'daemonset/app makes pods for nodes without type=',
      ),
    );
    await expectSeen(word, { health: 'working', findings: [] });
  },
);

it('raises no alarm for a pool at zero nodes until a pod waits for one', async () => {
  const add = await project('zero', `type=${own('zero')}`);
  const code = 'selector-matches-no-node';
  for (const word of ['zero', 'pool']) {
    const finding = await expectFinding(word, 'idle', code, 'just now');
    expect(finding.severity).toBe('info');
  }
  await add('pods', template().spec);
  const finding = await expectFinding('zero', 'failing', code, 'cannot run');
  expect(await k8s.runFix(finding)).toContain('type=normal');
  await expectFinding('pool', 'failing', code, 'cannot run');
  expect(seen('pool').waitingConsumers).toBeUndefined();
});

it('counts the pods that find no room on a pool, and its command prints why', async () => {
  await node('small', { type: own('small') });
  const add = await project('large', `type=${own('small')}`);
  const resources = { requests: { cpu: '100' } };
  await add('pods', { tolerations, containers: [{ ...container, resources }] });
  const finding = await eventually(() => {
    const found = seen('full').findings.find(
      ({ code }) => code === 'pods-unschedulable',
    );
    expect(found.summary).toContain("1 pod of this pool's projects");
    return found;
  });
  expect(await k8s.runFix(finding)).toMatch(
    new RegExp(`${own('large')}.*Insufficient cpu`),
  );
});

it("is not green while a StatefulSet's pod is Terminating on a node that is down", async () => {
  await Promise.all(
    ['up', 'down'].map(name => node(name, { type: own('pair') })),
  );
  const add = await project('pair', `type=${own('pair')}`);
  const on = name =>
    template({
      tolerations,
      nodeSelector: { 'kubernetes.io/hostname': own(name) },
    });
  await add('deployments', { selector, template: on('up') }, 'apis/apps/v1');
  await add('statefulsets', { selector, template: on('down') }, 'apis/apps/v1');
  await expectSeen('pair', {
    healthSummary: expect.stringMatching(/^Runs .* and /),
  });

  const pod = `/api/v1/namespaces/${own('pair')}/pods/app-0`;
  const hold = finalizers =>
    k8s.admin.request('PATCH', pod, { metadata: { finalizers } });
  await hold(['sandbox.berth/hold']);
  await k8s.admin.request('DELETE', pod);
  await k8s.admin.request('PATCH', `/api/v1/nodes/${own('down')}/status`, {
    status: { conditions: [{ type: 'Ready', status: 'Unknown' }] },
  });
  const finding = await expectFinding(
    'pair',
    'failing',
    'consumer-failing',
    'that node is not ready',
  );
  expect(await k8s.runFix(finding)).toMatch(/Ready\s+Unknown/);
  await hold([]);
});
