import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import {
  describeWith,
  kubernetesClient,
  repoPath,
  startCartographer,
} from '@berth/sandbox';
import { parse } from 'yaml';
import { eventually } from '../../__testUtils__/eventually';
import { refusal } from '../../__testUtils__/refusal';
import { createTestRunner } from '../__testUtils__/createTestRunner';
import { followCluster } from '../__testUtils__/followCluster';
import { sandboxCluster } from '../__testUtils__/sandboxCluster';
import { render } from '../setup/__testUtils__/render';
import { renderWorkloadType } from '../setup/renderWorkloadType';

jest.setTimeout(240_000);

const CARTO = '/apis/carto.run/v1alpha1';
const RBAC = '/apis/rbac.authorization.k8s.io/v1';
const CORE = '/api/v1/namespaces/team-a';
const CHAINS = `${CARTO}/clustersupplychains`;
const TEMPLATE = `${CARTO}/clusterconfigtemplates/berth-server-with-volumes`;
const WORKLOADS = `${CARTO}/namespaces/team-a/workloads`;
const DEPLOYMENTS = '/apis/apps/v1/namespaces/team-a/deployments';
const BINDINGS = `${RBAC}/namespaces/team-a/rolebindings`;
const GIB = 2 ** 30;

const chain = parse(
  readFileSync(
    repoPath('packages/sandbox/seed/kubernetes/cartographer/supply-chain.yaml'),
    'utf8',
  ),
);
const soon = assertion => eventually(assertion, 90_000);
const freshName = () => `contract-${randomUUID().slice(0, 8)}`;

/** Each step's `ResourceSubmitted`, `Healthy` and `Ready`, as the controller wrote them. */
const conditionsOf = ({ status }) =>
  status.resources.map(({ conditions }) =>
    conditions.map(each => `${each.status} ${each.reason}`).join(', '),
  );
const DONE = 'True ResourceSubmissionComplete, True ReadyCondition, True Ready';
const STAMPED =
  'True ResourceSubmissionComplete, True AlwaysHealthy, True Ready';
const unstamped = (health: string) =>
  `False TemplateStampFailure, ${health}, False TemplateStampFailure`;

function contract(start) {
  let admin;
  let config;
  let stop;
  let seen;
  let berth;
  /** What a test made, by path. */
  const made: string[] = [];

  const get = (path: string) => admin.request('GET', path);
  const patch = (name: string, change: object) =>
    admin.request('PATCH', `${WORKLOADS}/${name}`, change);
  async function post(collection: string, object) {
    made.push(`${collection}/${object.metadata.name}`);
    await admin.request('POST', collection, object);
  }
  function create(name: string, input = {}) {
    made.push(
      `${WORKLOADS}/${name}`,
      ...['volumes', 'data', 'logs'].map(
        volume => `${CORE}/persistentvolumeclaims/${name}-${volume}`,
      ),
    );
    return berth.createWorkload({ name, partOf: 'contract', ...input });
  }
  /** Creates what Berth renders, with an annotation that holds its first build up. */
  async function createHeldUp(name: string, annotation: string) {
    const { files } = await create(name, { mode: 'render' });
    const workload = parse(files[0].content);
    workload.metadata.annotations[annotation] = 'image-provider';
    await post(WORKLOADS, workload);
  }
  const expectSeen = (name: string, expected: object) =>
    soon(() => expect(seen.resource(name)).toMatchObject(expected));
  const expectConditions = (name: string, expected: string[]) =>
    soon(async () =>
      expect(conditionsOf(await get(`${WORKLOADS}/${name}`))).toEqual(expected),
    );
  const steps = (...states: string[]) => states.map(state => ({ state }));

  beforeAll(async () => {
    ({ admin, config, stop } = await start());
    const files = await render(renderWorkloadType);
    // The sandbox has a mere marker of this name.
    await admin.send('DELETE', TEMPLATE);
    await admin.request(
      'POST',
      `${CARTO}/clusterconfigtemplates`,
      parse(files['tap/config-template.yaml']),
    );
    await post(`${RBAC}/clusterroles`, parse(files['tap/claims-role.yaml']));
    await post(CHAINS, chain);
    seen = followCluster(
      config,
      { refreshInterval: '55s' },
      { rules: [{ namespace: 'team-a', owner: 'team-a' }] },
    );
    berth = createTestRunner(
      config,
      {},
      { inventory: seen.inventory, clusters: [seen.source] },
    );
    // The role takes a moment to reach the account.
    await soon(() => create(freshName(), { mode: 'render' }));
  });

  afterAll(async () => {
    await seen?.stop();
    for (const path of made.reverse()) {
      await admin.send('DELETE', path);
    }
    await stop?.();
  });

  it.concurrent.each([
    ['pvSize', 'volumes', [{ mountPath: '/data', size: '1Gi' }]],
    [
      'berthStorage',
      'data',
      [
        { name: 'data', mountPath: '/data', size: '1Gi' },
        { name: 'logs', mountPath: '/logs', size: '1Gi' },
      ],
    ],
  ])(
    'deploys a Workload with %s, grows its claim, deploys again, and keeps the claim',
    async (_, volume, volumes) => {
      const name = freshName();
      const id = `${name}-${volume}`;
      const claimPath = `${CORE}/persistentvolumeclaims/${id}`;
      const { checks } = await create(name, { volumes });
      expect(checks.filter(({ status }) => status !== 'passed')).toEqual([]);
      await expectSeen(name, {
        health: 'working',
        supplyChain: 'contract',
        steps: steps('ready', 'ready', 'ready', 'ready'),
        volumes: volumes.map(() => ({ phase: 'Bound', capacityBytes: GIB })),
      });
      await expectConditions(name, [DONE, DONE, STAMPED, DONE]);
      expect((await get(`${DEPLOYMENTS}/${name}`)).spec).toMatchObject({
        strategy: { type: 'Recreate' },
        template: { spec: { securityContext: { fsGroup: 1000 } } },
      });
      const { uid } = (await get(claimPath)).metadata;
      const grown = {
        metadata: { uid },
        spec: { resources: { requests: { storage: '3Gi' } } },
        status: { phase: 'Bound', capacity: { storage: '3Gi' } },
      };

      await berth.expandClaim({ namespace: 'team-a', id, size: '3Gi' });
      await soon(async () => expect(await get(claimPath)).toMatchObject(grown));

      const image = 'registry.example.com/orders:2';
      await patch(name, { spec: { image } });
      await soon(async () =>
        expect(await get(`${DEPLOYMENTS}/${name}`)).toMatchObject({
          spec: { template: { spec: { containers: [{ image }] } } },
        }),
      );
      expect(await get(claimPath)).toMatchObject(grown);

      await admin.request('DELETE', `${WORKLOADS}/${name}`);
      await soon(async () =>
        expect((await admin.send('GET', `${DEPLOYMENTS}/${name}`)).status).toBe(
          404,
        ),
      );
      expect(await get(claimPath)).not.toHaveProperty(
        'metadata.deletionTimestamp',
      );

      const again = [{ ...volumes[0], size: '3Gi' }, ...volumes.slice(1)];
      await expect(create(name, { volumes: again })).rejects.toMatchObject(
        refusal('ConflictError', 'inherit its data'),
      );
      await create(name, { volumes: again, adoptClaims: true });
      await soon(async () =>
        expect(await get(`${DEPLOYMENTS}/${name}`)).toMatchObject({
          status: { availableReplicas: 1 },
        }),
      );
      expect(await get(claimPath)).toMatchObject(grown);
    },
  );

  it.concurrent(
    'adds a volume to a Workload with pvSize, and deletes it, and keeps the first claim',
    async () => {
      const name = freshName();
      const at = { namespace: 'team-a', name };
      const claims = ['volumes', 'logs'].map(volume => `${name}-${volume}`);
      const [first, added] = claims.map(
        claim => `${CORE}/persistentvolumeclaims/${claim}`,
      );
      await create(name);
      await expectSeen(name, { health: 'working' });
      const { uid } = (await get(first)).metadata;

      const image = 'registry.example.com/orders:2';
      const addVolumes = [{ name: 'logs', mountPath: '/logs', size: '1Gi' }];
      const change = { ...at, image, addVolumes };
      const { checks } = await berth.updateWorkload(change);
      expect(checks.filter(({ status }) => status !== 'passed')).toEqual([]);
      const { spec } = await get(`${DEPLOYMENTS}/${name}`);
      expect(spec.template.spec).toMatchObject({
        containers: [{ image }],
        volumes: claims.map(claimName => ({
          persistentVolumeClaim: { claimName },
        })),
      });
      expect(await berth.updateWorkload(change)).toMatchObject({
        changed: false,
      });

      await berth.deleteWorkload({ ...at, confirm: name });
      await soon(async () =>
        expect((await admin.send('GET', `${DEPLOYMENTS}/${name}`)).status).toBe(
          404,
        ),
      );
      expect(await get(first)).toMatchObject({ metadata: { uid } });
      for (const path of [first, added]) {
        expect(await get(path)).not.toHaveProperty(
          'metadata.deletionTimestamp',
        );
      }
    },
  );

  it.concurrent('runs the server as the account that it names', async () => {
    const name = freshName();
    const input = { serviceAccount: name };
    await post(`${CORE}/serviceaccounts`, { metadata: { name } });
    await expect(create(name, input)).rejects.toMatchObject(
      refusal('InputError', 'ClusterRole deliverable'),
    );

    // Made in spite of that, it gets through its chain and is not delivered.
    const { files } = await create(name, { mode: 'render' });
    const workload = parse(files[0].content);
    workload.spec.params.push({ name: 'serviceAccount', value: name });
    await post(WORKLOADS, workload);
    await expectSeen(name, { state: 'ready', health: 'unknown' });

    // It may deliver, and may not make the chain's objects.
    await post(BINDINGS, {
      metadata: { name },
      roleRef: { kind: 'ClusterRole', name: 'deliverable' },
      subjects: [{ kind: 'ServiceAccount', name, namespace: 'team-a' }],
    });
    await expectSeen(name, { health: 'working' });
    expect(await create(name, input)).toMatchObject({ changed: false });
    expect(await get(`${DEPLOYMENTS}/${name}`)).toMatchObject({
      spec: { template: { spec: { serviceAccountName: name } } },
    });

    await patch(name, { spec: { serviceAccountName: 'nobody' } });
    await expectSeen(name, {
      health: 'failing',
      steps: steps('unknown', 'unknown', 'unknown', 'unknown'),
      failure: {
        summary: expect.stringMatching(/account cannot be used: .*nobody/),
      },
    });
  });

  it.concurrent(
    'takes a first build for no failure, until it has stalled',
    async () => {
      const name = freshName();
      await createHeldUp(name, 'sandbox.berth/stall-step');
      await expectConditions(name, [
        'Unknown MissingValueAtPath, Unknown ReadyCondition, Unknown MissingValueAtPath',
        unstamped('Unknown Unknown'),
        unstamped('Unknown NoStampedObject'),
        unstamped('Unknown Unknown'),
      ]);
      await expectSeen(name, {
        state: 'waiting',
        health: 'starting',
        steps: steps('waiting', 'waiting', 'waiting', 'waiting'),
        findings: [],
      });

      const impatient = followCluster(config, {
        grace: '100ms',
        refreshInterval: '55s',
      });
      await soon(() =>
        expect(impatient.resource(name)).toMatchObject({
          health: 'failing',
          findings: [
            {
              code: 'workload-stalled',
              summary: expect.stringContaining('at the step image-provider'),
            },
          ],
        }),
      ).finally(impatient.stop);
    },
  );

  it.concurrent('names the one step that fails, and recovers', async () => {
    const name = freshName();
    const annotation = 'sandbox.berth/fail-step';
    await createHeldUp(name, annotation);
    await expectConditions(name, [
      'Unknown MissingValueAtPath, False ReadyCondition, False ReadyCondition',
      unstamped('Unknown Unknown'),
      unstamped('Unknown NoStampedObject'),
      unstamped('Unknown Unknown'),
    ]);
    const summary =
      'The image could not be built or fetched: no buildpack groups passed detection.';
    await expectSeen(name, {
      state: 'failed',
      steps: steps('failed', 'waiting', 'waiting', 'waiting'),
      findings: [{ code: 'workload-failing', summary }],
    });

    await patch(name, { metadata: { annotations: { [annotation]: null } } });
    await expectSeen(name, { health: 'working', findings: [] });
  });

  it.concurrent("gives the template's own reason for a refusal", async () => {
    const name = freshName();
    await create(name);
    await expectSeen(name, { health: 'working' });
    const { spec } = await get(`${WORKLOADS}/${name}`);
    spec.params[1].value.volumes[0].persistentVolumeClaim.claimName = 'other';
    await patch(name, { spec });
    await expectConditions(name, [
      DONE,
      DONE,
      unstamped('True AlwaysHealthy'),
      unstamped('True ReadyCondition'),
    ]);
    await expectSeen(name, {
      health: 'failing',
      steps: steps('ready', 'ready', 'failed', 'waiting'),
      failure: {
        step: 'app-config',
        summary: `The template could not be filled in from the workload's params: one volume must have the claimName ${name}-volumes.`,
      },
    });
  });

  it.concurrent('knows that two equal chains run nothing', async () => {
    const name = freshName();
    await createHeldUp(name, 'sandbox.berth/fail-step');
    await expectSeen(name, { failure: { step: 'image-provider' } });

    const selector = {
      ...chain.spec.selector,
      'backstage.io/kubernetes-id': name,
    };
    for (const suffix of ['a', 'b']) {
      await post(CHAINS, {
        ...chain,
        metadata: { name: `${name}-${suffix}` },
        spec: { ...chain.spec, selector },
      });
    }
    await expect(create(name, { mode: 'render' })).rejects.toMatchObject(
      refusal('InputError', 'equally well'),
    );
    // The steps that are left in the status tell of an earlier run.
    await expectSeen(name, {
      steps: steps('unknown', 'unknown', 'unknown', 'unknown'),
      failure: { summary: expect.stringMatching(/^More than one supply/) },
    });
  });
}

describe("the sandbox's stand-in supply chain", () => {
  contract(() => ({ admin: kubernetesClient(), config: sandboxCluster() }));
});

describeWith(
  'cartographer',
  'ytt',
  'kapp',
)('Cartographer, ytt and kapp', () =>
  contract(async () => {
    const { url, caFile, readToken, writeToken, ...cluster } =
      await startCartographer();
    const write = { token: writeToken, namespaces: ['team-*'] };
    return { ...cluster, config: { url, caFile, token: readToken, write } };
  }),
);
