import { kubectl, waitFor } from '@berth/sandbox';
import { eventually } from '../../../__testUtils__/eventually';
import { followCluster } from '../../__testUtils__/followCluster';
import { kubernetesFixtures } from '../../__testUtils__/kubernetesFixtures';
import { sandboxCluster } from '../../__testUtils__/sandboxCluster';

jest.setTimeout(120_000);
const k8s = kubernetesFixtures();
const { admin } = k8s;
const UPSTREAM = 'scheduler.alpha.kubernetes.io/node-selector';
const pool = `pool-${k8s.namespace}`;
const gpu = `gpu-${k8s.namespace}`;

let cluster;
beforeAll(() => {
  const nodePools = [
    { name: 'special', selector: { type: 'special' } },
    { name: pool, selector: { type: pool } },
    { name: gpu, selector: { type: gpu } },
  ];
  cluster = followCluster(
    { ...sandboxCluster(), nodePools },
    { refreshInterval: '2s' },
  );
});
afterAll(() => cluster.stop());

const seen = name => cluster.entry(name)?.disclose(() => true).resource;
const expectSeen = (name, fields) =>
  eventually(() => expect(seen(name)).toMatchObject(fields));
const expectCodes = (name, ...codes) =>
  expectSeen(name, { findings: codes.map(code => ({ code })) });
const findingOf = (name, code) =>
  seen(name).findings.find(finding => finding.code === code);

/** Runs a fix that opens an editor, with a script for `sed` in the editor's place. */
const edit = ({ fix }, script) =>
  k8s.runFix({
    fix: { command: `export KUBE_EDITOR="sed -i '${script}'"\n${fix.command}` },
  });

async function makeByHand(word, annotations) {
  const name = `team-${word}-${k8s.namespace}`;
  await k8s.create('/api/v1/namespaces', { metadata: { name, annotations } });
  return name;
}
const inNamespace = (namespace, command) =>
  kubectl([`--namespace=${namespace}`, ...command.split(' ')]);

it('finds nothing on the seeded project and its pool, where a system agent runs', async () => {
  await waitFor('the agent on the pool', async () =>
    (await inNamespace('kube-system', 'get pods -o wide')).includes(
      'special-1',
    ),
  );
  const enforced = { state: 'enforced' };
  await expectSeen('team-a-ml', {
    findings: [],
    managed: true,
    podsStayOn: enforced,
    othersKeptOff: enforced,
    nodes: [{ name: 'special-1', tainted: true }, { name: 'special-2' }],
    intruders: { items: [], hidden: 0 },
    quota: expect.arrayContaining([
      expect.objectContaining({
        resource: 'requests.cpu',
        hard: 4000,
        used: expect.any(Number),
      }),
    ]),
  });
  const { entityRef, findings, projects } = seen('special');
  expect(findings).toEqual([]);
  expect(projects.items).toContainEqual({
    name: 'team-a-ml',
    entityRef: seen('team-a-ml').entityRef,
  });
  expect(cluster.entry('team-a-ml').dependsOn).toEqual([entityRef]);
  expect(cluster.status().missingRights).toEqual([]);
});

it('follows a pool from no node, through an open one with an intruder, to exclusive', async () => {
  await expectCodes(pool, 'selector-matches-no-node');

  // Cordoned, so that no other test's pod lands on it.
  await k8s.create('/api/v1/nodes', {
    metadata: { name: pool, labels: { type: pool } },
    spec: { unschedulable: true },
    status: { capacity: { cpu: '2', memory: '4Gi', pods: '10' } },
  });
  await expectCodes(pool, 'pool-not-exclusive', 'node-untainted');
  expect(seen(pool).othersKeptOff.state).toBe('open');

  await k8s.createPod('squatter', {
    nodeName: pool,
    containers: [
      {
        name: 'main',
        image: 'main',
        resources: { requests: { cpu: '1500m' } },
      },
    ],
  });
  await expectCodes(
    pool,
    'pool-not-exclusive',
    'node-untainted',
    'intruder-pod',
  );
  const [{ allocatable, free }] = seen(pool).nodes;
  expect(allocatable.cpuMillis).toBe(2000);
  expect(free.cpuMillis).toBeLessThanOrEqual(500);
  expect(seen(pool).intruders.items).toEqual([
    { namespace: k8s.namespace, name: 'squatter', node: pool },
  ]);

  await kubectl(['taint', 'nodes', pool, 'dedicated=ml:NoSchedule']);
  await expectSeen(pool, { othersKeptOff: { state: 'taint-only' } });

  await k8s.runFix(findingOf(pool, 'node-untainted'));
  await expectCodes(pool, 'intruder-pod');
  await k8s.runFix(findingOf(pool, 'intruder-pod'));
  await expectSeen(pool, {
    findings: [],
    othersKeptOff: { state: 'enforced' },
  });
});

describe('DaemonSets on a pool', () => {
  const hostPath = { volumes: [{ name: 'host', hostPath: { path: '/run' } }] };
  const ofGpus = { key: 'nvidia.com/gpu', operator: 'Exists' };
  const addDaemonSet = (namespace, spec = {}) =>
    admin.request('POST', `/apis/apps/v1/namespaces/${namespace}/daemonsets`, {
      metadata: { name: 'agent' },
      spec: {
        selector: { matchLabels: { app: 'agent' } },
        template: {
          metadata: { labels: { app: 'agent' } },
          spec: {
            containers: [{ name: 'main', image: 'main' }],
            nodeSelector: { type: gpu },
            tolerations: [ofGpus],
            ...spec,
          },
        },
      },
    });
  const addNode = (name, ...taints) =>
    k8s.create('/api/v1/nodes', {
      metadata: { name, labels: { type: gpu } },
      spec: { taints: [{ key: ofGpus.key, effect: 'NoSchedule' }, ...taints] },
      status: {
        capacity: { cpu: '2', memory: '4Gi', pods: '10' },
        conditions: [{ type: 'Ready', status: 'True' }],
      },
    });
  const expectRunningOn = (namespace, ...nodes) =>
    eventually(async () => {
      const { items } = await admin.request(
        'GET',
        `/api/v1/namespaces/${namespace}/pods?labelSelector=app=agent&fieldSelector=status.phase=Running`,
      );
      expect(items.map(pod => pod.spec.nodeName).sort()).toEqual(nodes);
    });
  const findingWith = (name, code, words) =>
    eventually(() => {
      expect(findingOf(name, code).summary).toContain(words);
      return findingOf(name, code);
    });
  const [first, second] = [`${gpu}-1`, `${gpu}-2`];

  it("lists those that the taint would lock out, and its fix keeps a GPU driver on the pool's next node", async () => {
    const [driver, tenant, elsewhere] = await Promise.all(
      ['driver', 'tenant', 'elsewhere'].map(word => makeByHand(word)),
    );
    await addNode(first);
    await addDaemonSet(driver, hostPath);
    await addDaemonSet(tenant);
    await addDaemonSet(elsewhere, { tolerations: [] });
    await expectRunningOn(driver, first);
    await expectRunningOn(tenant, first);
    await admin.request('POST', `/api/v1/namespaces/${driver}/pods`, {
      metadata: { name: 'validator' },
      spec: { nodeName: first, containers: [{ name: 'main', image: 'main' }] },
    });

    const intruders = await findingWith(gpu, 'intruder-pod', '3 pods');
    const undecided = await findingWith(
      gpu,
      'node-untainted',
      `It would lock out the DaemonSets ${driver}/agent and ${tenant}/agent.`,
    );
    // Nothing to copy deletes the driver, locks it out or exempts a namespace.
    expect([intruders.fix.command, undecided.fix.command]).toEqual([
      undefined,
      undefined,
    ]);
    expect(undecided.fix.description).toContain('berth/pool-exempt=true');

    await kubectl(['label', 'namespace', driver, 'berth/pool-exempt=true']);
    const untainted = await eventually(() => {
      expect(findingOf(gpu, 'node-untainted').fix.command).toContain('taint');
      return findingOf(gpu, 'node-untainted');
    });
    expect(untainted.fix.command).not.toContain(tenant);
    await k8s.runFix(untainted);

    await addNode(second, {
      key: 'berth/pool',
      value: gpu,
      effect: 'NoSchedule',
    });
    await expectRunningOn(driver, first, second);
    await expectRunningOn(tenant, first);
    const stranded = await findingWith(
      gpu,
      'daemonset-locked-out',
      `the DaemonSet ${tenant}/agent can start`,
    );
    expect(stranded).toMatchObject({
      severity: 'warning',
      summary: expect.stringContaining('will not come back'),
    });
    expect(stranded.fix.command).toBeUndefined();

    await kubectl(['label', 'namespace', tenant, 'berth/pool-exempt=true']);
    await eventually(() =>
      expect(findingOf(gpu, 'daemonset-locked-out').fix.command).toContain(
        'patch',
      ),
    );
    await k8s.runFix(findingOf(gpu, 'daemonset-locked-out'));
    await expectRunningOn(tenant, first, second);
    await expectSeen(gpu, {
      findings: [],
      othersKeptOff: { state: 'enforced' },
    });
  });

  it('names an agent whose toleration the guard refuses, until its namespace is exempt', async () => {
    const claimant = await makeByHand('claimant');
    await addDaemonSet(claimant, {
      ...hostPath,
      tolerations: [{ operator: 'Exists' }],
    });
    const { fix } = await findingWith(
      gpu,
      'daemonset-locked-out',
      'the guard refuses',
    );
    expect(fix.command).toBeUndefined();
    expect(fix.description).toContain(`${claimant}/agent`);

    await kubectl(['label', 'namespace', claimant, 'berth/pool-exempt=true']);
    await expectCodes(gpu);
  });

  it('fails a project whose DaemonSet has its selector and not its tolerations', async () => {
    const name = await makeByHand('daemon', {
      [UPSTREAM]: `type=${gpu}`,
      'scheduler.alpha.kubernetes.io/defaultTolerations': JSON.stringify([
        ofGpus,
      ]),
    });
    await addDaemonSet(name, { tolerations: [] });
    await expectSeen(name, {
      health: 'failing',
      findings: [{ code: 'daemonset-locked-out' }],
    });
    await k8s.runFix(seen(name).findings[0]);
    await expectRunningOn(name, first, second);
    await expectSeen(name, { health: 'working', findings: [] });
  });
});

it("finds selector-ignored for OpenShift's annotation, once Berth may try a pod", async () => {
  const name = await makeByHand('ignored', {
    'openshift.io/node-selector': 'type=special',
  });
  await eventually(() =>
    expect(seen(name).podsStayOn.evidence[1].summary).toContain(
      'berth-workload-writer is not bound',
    ),
  );
  expect(seen(name)).toMatchObject({
    managed: false,
    nodePool: { name: 'special' },
    podsStayOn: { state: 'unknown' },
    findings: [],
  });

  await inNamespace(
    name,
    'create rolebinding berth --clusterrole=berth-workload-writer --serviceaccount=berth:berth-writer',
  );
  await expectCodes(name, 'selector-ignored');
  expect(seen(name).podsStayOn.state).toBe('open');

  await k8s.runFix(findingOf(name, 'selector-ignored'));
  await expectSeen(name, { findings: [], podsStayOn: { state: 'enforced' } });
  expect(await inNamespace(name, 'get pods -o name')).toBe('');
});

it('finds selector-conflict until the Deployment is corrected', async () => {
  const name = await makeByHand('conflict', { [UPSTREAM]: 'type=special' });
  await inNamespace(name, 'create deployment web --image=web --replicas=0');
  await admin.request(
    'PATCH',
    `/apis/apps/v1/namespaces/${name}/deployments/web`,
    {
      spec: {
        replicas: 1,
        strategy: { type: 'Recreate', rollingUpdate: null },
        template: { spec: { nodeSelector: { type: 'normal' } } },
      },
    },
  );
  await expectCodes(name, 'selector-conflict');
  expect(findingOf(name, 'selector-conflict').summary).toContain(
    'deployment/web',
  );

  await edit(findingOf(name, 'selector-conflict'), '/^ *type: normal$/d');
  await expectCodes(name);
});

it('finds a selector that matches no node or is malformed, and takes an empty one for none', async () => {
  const empty = await makeByHand('empty', {
    [UPSTREAM]: '',
    'openshift.io/node-selector': '',
  });
  const nowhere = await makeByHand('nowhere', { [UPSTREAM]: 'type=none' });
  const malformed = await makeByHand('malformed', {
    [UPSTREAM]: 'type in (a,b)',
  });
  await expectCodes(nowhere, 'selector-matches-no-node');
  await expectCodes(malformed, 'selector-matches-no-node');
  expect(seen(malformed).findings[0].summary).toContain('is malformed');
  await edit(seen(malformed).findings[0], 's/type in (a,b)/type=normal/');
  await expectCodes(malformed);
  expect(cluster.entry(empty)).toBeUndefined();

  await kubectl(['annotate', 'namespace', nowhere, `${UPSTREAM}-`]);
  await eventually(() => expect(cluster.entry(nowhere)).toBeUndefined());
});
