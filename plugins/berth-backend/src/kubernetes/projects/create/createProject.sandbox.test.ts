import { randomUUID } from 'node:crypto';
import { entityRefOf } from '@berth/backstage-plugin-berth-node';
import { kubectl, kubernetesClient, waitFor } from '@berth/sandbox';
import { refusal } from '../../../__testUtils__/refusal';
import { createTestRunner } from '../../__testUtils__/createTestRunner';
import { sandboxCluster } from '../../__testUtils__/sandboxCluster';
import { projectIdentity } from '../NodeSetFacts';

jest.setTimeout(90_000);

const admin = kubernetesClient();
const { createProject, createWorkload } = createTestRunner(sandboxCluster());

let name: string;
let path: string;
beforeEach(() => {
  name = `team-a-${randomUUID().slice(0, 8)}`;
  path = `/api/v1/namespaces/${name}`;
});
afterEach(() => admin.send('DELETE', path));

const asProjectAdmin = (command: string) =>
  kubectl([
    ...['--as=developer', '--as-group=team-a', `--namespace=${name}`],
    ...command.split(' '),
  ]);

const nodesOfPods = (count: number) =>
  waitFor(
    'the pods to be scheduled',
    async () => {
      const { items } = await admin.request<any>('GET', `${path}/pods`);
      const nodes = items.map((pod: any) => pod.spec.nodeName).filter(Boolean);
      return nodes.length === count && nodes;
    },
    { timeoutMs: 60_000 },
  );

describe('creating a project on a real API server', () => {
  it("schedules its admins' Deployment on the pool only, and takes workloads", async () => {
    const { changed, checks } = await createProject({ name });
    expect(changed).toBe(true);
    expect(checks.filter(({ status }) => status !== 'passed')).toEqual([]);

    await asProjectAdmin('create deployment web --image=web --replicas=6');
    expect(await nodesOfPods(6)).toEqual(
      Array(6).fill(expect.stringMatching(/^special-/)),
    );
    expect(await createWorkload({ namespace: name })).toMatchObject({
      changed: true,
    });
  });

  it('isolates the network and gives pods the requests that the quota demands', async () => {
    const input = {
      name,
      displayName: 'Training',
      description: 'Models',
      quota: { cpu: 2, memory: '4Gi' },
      limitRange: { cpuRequest: 0.1, memoryLimit: '0.5Gi' },
      networkIsolation: true,
      tapNamespace: true,
    };
    const { entityRef } = await createProject(input);
    expect(entityRef).toBe(entityRefOf(projectIdentity('k8s', name)));

    const policy = JSON.parse(
      await asProjectAdmin('get networkpolicy berth-isolation -o json'),
    );
    const group = (value: string) => ({
      namespaceSelector: {
        matchLabels: { 'network.openshift.io/policy-group': value },
      },
    });
    expect(policy.spec.ingress).toEqual([
      {
        from: expect.arrayContaining([
          { podSelector: {} },
          group('ingress'),
          group('monitoring'),
        ]),
      },
    ]);
    await asProjectAdmin('create deployment web --image=web');
    await nodesOfPods(1);
    expect(
      await asProjectAdmin('get pods -o jsonpath={..resources.requests}'),
    ).toContain('{"cpu":"100m","memory":"512Mi"}');
    expect(await createProject(input, { as: 'operator' })).toMatchObject({
      changed: false,
    });
  });

  it('stores nothing in a dry run', async () => {
    const { checks } = await createProject({ name }, { dryRun: true });
    expect(checks.slice(-2)).toMatchObject([
      { name: 'server-dry-run', status: 'passed' },
      { name: 'confinement', status: 'not-checked' },
    ]);
    expect((await admin.send('GET', path)).status).toBe(404);
  });

  it('changes nothing on a repeat, though the server respells the quota', async () => {
    const admins = [
      { kind: 'User', name: 'lead' },
      { kind: 'Group', name: 'team-a' },
    ];
    const quota = { cpu: 0.5, memory: '1.5Gi', storage: '10 GB' };
    await Promise.all([1, 2].map(() => createProject({ name, admins, quota })));
    expect(
      await admin.request('GET', `${path}/resourcequotas/berth-quota`),
    ).toMatchObject({ spec: { hard: { 'requests.memory': '1536Mi' } } });

    expect(
      await createProject({ name, admins: admins.toReversed(), quota }),
    ).toMatchObject({ changed: false });
    for (const other of [{ admins }, { quota }]) {
      await expect(createProject({ name, ...other })).rejects.toMatchObject(
        refusal('ConflictError', 'differs from this input'),
      );
    }
  });

  it('succeeds on a repeat once the quota is full', async () => {
    const input = { name, quota: { pods: 1 } };
    await createProject(input);
    await asProjectAdmin('create deployment web --image=web');
    await nodesOfPods(1);
    const { changed, checks } = await createProject(input);
    expect(changed).toBe(false);
    expect(checks.find(check => check.name === 'confinement')).toMatchObject({
      status: 'not-checked',
      message: expect.stringContaining('exceeded quota'),
    });
  });

  it('finishes a half-made project, under restricted pod security', async () => {
    const { files } = await createProject({ name, mode: 'render' });
    const [namespace] = files![0].content.split('---\n');
    await kubectl(['create', '-f', '-'], { input: namespace });
    await admin.request('PATCH', path, {
      metadata: {
        labels: { 'pod-security.kubernetes.io/enforce': 'restricted' },
      },
    });
    expect(await createProject({ name })).toMatchObject({ changed: true });
    expect(await asProjectAdmin('get rolebindings')).toContain('berth-admins');
  });

  it('finishes under a registry allow-list, once the trial pod is configured for it', async () => {
    const policies =
      '/apis/admissionregistration.k8s.io/v1/validatingadmissionpolicies';
    const bindings = policies.replace(/ies$/, 'ybindings');
    await admin.request('POST', policies, {
      metadata: { name },
      spec: {
        matchConstraints: {
          namespaceSelector: {
            matchLabels: { 'kubernetes.io/metadata.name': name },
          },
          resourceRules: [
            {
              apiGroups: [''],
              apiVersions: ['v1'],
              operations: ['CREATE'],
              resources: ['pods', 'configmaps'],
            },
          ],
        },
        validations: [
          {
            expression: `request.kind.kind == 'Pod' && has(object.metadata.labels) && 'example.com/team' in object.metadata.labels &&
              object.spec.containers.all(each, each.image.startsWith('registry.example.com/') && each.resources.limits.memory == '64Mi')`,
            message: 'not allowed here',
          },
        ],
      },
    });
    await admin.request('POST', bindings, {
      metadata: { name },
      spec: { policyName: name, validationActions: ['Deny'] },
    });
    try {
      const { files } = await createProject({ name, mode: 'render' });
      await kubectl(['create', '-f', '-'], {
        input: files![0].content.split('---\n')[0],
      });
      await waitFor('the policy', async () => {
        const probe = { metadata: { name } };
        const reply = await admin.send(
          'POST',
          `${path}/configmaps?dryRun=All`,
          probe,
        );
        return reply.status === 422;
      });
      await expect(createProject({ name })).rejects.toThrow(
        /without admins.*set them in trialPod.*not allowed here/,
      );

      const trialPod = {
        image: 'registry.example.com/pause',
        labels: { 'example.com/team': 'platform' },
        resources: { memory: '64Mi' },
      };
      await createTestRunner({ ...sandboxCluster(), trialPod }).createProject({
        name,
      });
      expect(await asProjectAdmin('get rolebindings')).toContain(
        'berth-admins',
      );
    } finally {
      await admin.request('DELETE', `${bindings}/${name}`);
      await admin.request('DELETE', `${policies}/${name}`);
    }
  });

  it("does not take over someone else's namespace", async () => {
    await admin.request('POST', '/api/v1/namespaces', { metadata: { name } });
    await expect(createProject({ name })).rejects.toMatchObject(
      refusal('ConflictError', 'Berth did not make it'),
    );
    await expect(asProjectAdmin('get pods')).rejects.toThrow('Forbidden');
  });

  it('takes a pool that has scaled to zero, and says that pods will wait', async () => {
    const { checks } = await createProject({ name, nodePool: 'empty' });
    expect(checks).toContainEqual({
      name: 'node-pool',
      status: 'passed',
      message: expect.stringContaining('No node has the labels type=none'),
    });
    expect((await admin.send('GET', path)).status).toBe(200);
  });
});
