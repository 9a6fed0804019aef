import { waitFor } from '@berth/sandbox';
import { eventually } from '../../../__testUtils__/eventually';
import { refusal } from '../../../__testUtils__/refusal';
import { createTestRunner } from '../../__testUtils__/createTestRunner';
import { sandboxCluster } from '../../__testUtils__/sandboxCluster';
import { scratchNamespaces } from '../../__testUtils__/scratchNamespaces';
import { ClusterEditor } from '../../client/ClusterEditor';

jest.setTimeout(60_000);

const namespaces = scratchNamespaces();
const ownership = {
  rules: [
    { namespace: 'team-a*', owner: 'team-a' },
    { namespace: 'team-shared*', writers: ['team-a', 'team-b'] },
  ],
};
const runner = createTestRunner(sandboxCluster(), { ownership });
const image = 'registry.example.com/orders:2';
const logs = { name: 'logs', mountPath: '/logs', size: '1Gi' };
const changesOf = ({ checks }) =>
  checks.filter(({ name }) => name === 'change').map(each => each.message);

let team;
let shared;
let count = 0;
beforeAll(async () => {
  [team, shared] = await Promise.all([
    namespaces.create(),
    namespaces.create('team-shared'),
  ]);
});
afterEach(() => jest.restoreAllMocks());

/** A server's name, and the operations on it. */
function serverIn({ namespace }, delivery) {
  const name = `server-${++count}`;
  const at = { namespace, name };
  return {
    name,
    path: `${delivery === 'direct' ? 'deployments' : 'workloads'}/${name}`,
    create: (input?, options?) =>
      runner.createWorkload({ ...at, delivery, ...input }, options),
    update: (input, options?) =>
      runner.updateWorkload({ ...at, ...input }, options),
    remove: (options?) =>
      runner.deleteWorkload({ ...at, confirm: name }, options),
  };
}

it('leaves a Deployment alone that has an owner but was not delivered directly', async () => {
  const { path, create, remove } = serverIn(team, 'direct');
  await create();
  await team.patch(path, { metadata: { labels: { 'berth/workload': null } } });
  await expect(remove()).rejects.toMatchObject(
    refusal('ConflictError', 'did not deliver'),
  );
});

it("does not take the controller's new revision for someone's change", async () => {
  const { path, create, update } = serverIn(team, 'direct');
  await create();
  const { replace } = ClusterEditor.prototype;
  jest
    .spyOn(ClusterEditor.prototype, 'replace')
    .mockImplementationOnce(async function afterController(...args) {
      const annotations = { 'deployment.kubernetes.io/revision': '7' };
      await team.patch(path, { metadata: { annotations } });
      return replace.apply(this, args);
    });
  expect(await update({ image })).toMatchObject({ changed: true });
});

describe.each(['direct', 'supply-chain'])('a server (%s)', delivery => {
  const claimOf = name =>
    waitFor('its claim', () =>
      team.get(`persistentvolumeclaims/${name}-volumes`),
    );

  it('takes a new image, variables, ports and a volume, once, and keeps its claim', async () => {
    const { name, path, create, update } = serverIn(team, delivery);
    await create({
      volumes: [{ name: 'volumes', mountPath: '/data', size: '1Gi' }],
      fsGroup: 1000,
      env: ['KEPT', 'CHANGED', 'REMOVED', 'MOVED'].map(each => ({
        name: each,
        value: 'hunter1',
      })),
    });
    const { uid } = (await claimOf(name)).metadata;
    await waitFor('its delivery', () => team.has(`services/${name}`));
    const change = {
      image,
      env: [
        { name: 'CHANGED', value: 'hunter2' },
        { name: 'ADDED', value: 'hunter2' },
        { name: 'EMPTY' },
      ],
      removeEnv: ['REMOVED'],
      envRefs: [{ name: 'MOVED', source: 'db', key: 'password' }],
      resources: { requests: { cpu: 0.1, memory: '0.125Gi' } },
      ports: [{ port: 80, containerPort: 9000 }],
      addVolumes: [logs],
    };
    const { generation } = (await team.get(path)).metadata;

    const dryRun = await update(change, { dryRun: true });
    expect(changesOf(dryRun)).toEqual(
      expect.arrayContaining([
        `Image: from registry.example.com/orders:1 to ${image}.`,
        'Variable CHANGED: changed.',
        'Variable ADDED: added.',
        'Variable REMOVED: removed.',
        'Variable MOVED: the key password of the Secret db.',
        `Volume at /logs: the claim ${name}-logs, new.`,
        expect.stringMatching(/^Ports: .*80:9000/),
      ]),
    );
    expect(JSON.stringify(dryRun)).not.toMatch(/hunter|KEPT/);
    expect(await team.get(path)).toMatchObject({ metadata: { generation } });
    expect(await team.has(`persistentvolumeclaims/${name}-logs`)).toBe(false);

    expect(await update(change)).toMatchObject({ changed: true });
    await eventually(async () => {
      const { spec } = await team.get(`deployments/${name}`);
      expect(spec.template.spec).toMatchObject({
        containers: [
          {
            image,
            env: [
              { name: 'KEPT', value: 'hunter1' },
              { name: 'CHANGED', value: 'hunter2' },
              {
                name: 'MOVED',
                valueFrom: { secretKeyRef: { name: 'db', key: 'password' } },
              },
              { name: 'ADDED', value: 'hunter2' },
              { name: 'EMPTY' },
            ],
            resources: { requests: { cpu: '100m', memory: '128Mi' } },
            volumeMounts: [{ mountPath: '/data' }, { mountPath: '/logs' }],
          },
        ],
        volumes: [`${name}-volumes`, `${name}-logs`].map(claimName => ({
          persistentVolumeClaim: { claimName },
        })),
      });
      expect((await team.get(`services/${name}`)).spec.ports).toMatchObject([
        { port: 80, targetPort: 9000 },
      ]);
    });
    expect(await claimOf(name)).toMatchObject({ metadata: { uid } });
    expect(await team.has(`persistentvolumeclaims/${name}-logs`)).toBe(true);

    const { metadata } = await team.get(path);
    const repeat = await update(change);
    expect(repeat.changed).toBe(false);
    expect(changesOf(repeat)).toEqual([`${name} already matches this input.`]);
    expect((await team.get(path)).metadata.generation).toBe(
      metadata.generation,
    );
    await expect(
      update({ addVolumes: [{ ...logs, name: 'other' }] }),
    ).rejects.toMatchObject(refusal('InputError', 'already has the volume'));
  });

  it('may use the room that its own pod takes of a quota, and no more', async () => {
    const scratch = await namespaces.create();
    await scratch.setQuota({ 'requests.cpu': '1' });
    const { create, update } = serverIn(scratch, delivery);
    const cpu = amount => ({ resources: { requests: { cpu: amount } } });
    await create(cpu('900m'));
    await waitFor('its pod', async () => {
      const { status } = await scratch.get('resourcequotas/team');
      return status.used['requests.cpu'] === '900m';
    });
    await expect(update(cpu('1100m'))).rejects.toMatchObject(
      refusal('InputError', 'has room for 1 core, and this needs 1.1 cores'),
    );
    expect(await update(cpu(1))).toMatchObject({ changed: true });
  });

  it('is told when a request is above its own limit', async () => {
    const { create, update } = serverIn(team, delivery);
    await create({ resources: { limits: { memory: '64Mi' } } });
    await expect(
      update({ resources: { requests: { memory: '128Mi' } } }),
    ).rejects.toMatchObject(
      refusal('InputError', "more than the server's limit of 64Mi"),
    );
  });

  it('warns that only its supply chain decides how its pod is replaced', async () => {
    const { create, update } = serverIn(team, delivery);
    await create();
    const { checks } = await update({ image }, { dryRun: true });
    expect(checks.find(({ name }) => name === 'rollout')?.status).toBe(
      delivery === 'direct' ? undefined : 'not-checked',
    );
  });

  it('is deleted without its claims, which a new one can adopt', async () => {
    const { name, path, create, remove } = serverIn(team, delivery);
    const volumes = [{ mountPath: '/data', size: '1Gi' }, logs];
    await create({ volumes });
    await waitFor('its delivery', () => team.has(`services/${name}`));

    await remove({ dryRun: true });
    expect(await team.has(path)).toBe(true);
    expect(await team.has(`services/${name}`)).toBe(true);

    const { changed, checks } = await remove();
    expect(changed).toBe(true);
    expect(checks.at(-1)).toMatchObject({
      status: 'passed',
      message: expect.stringContaining(
        `Its data stays in ${name}-data and ${name}-logs.`,
      ),
    });
    await eventually(async () => {
      expect(await team.has(`deployments/${name}`)).toBe(false);
      expect(await team.has(`services/${name}`)).toBe(false);
    });
    for (const volume of ['data', 'logs']) {
      const claim = await team.get(`persistentvolumeclaims/${name}-${volume}`);
      expect(claim.metadata.deletionTimestamp).toBeUndefined();
    }
    await expect(remove()).rejects.toMatchObject(refusal('NotFoundError'));
    expect(await create({ volumes, adoptClaims: true })).toMatchObject({
      changed: true,
    });
  });

  it('is not deleted while its claim would go with it', async () => {
    const { name, path, create, remove } = serverIn(team, delivery);
    await create();
    await claimOf(name);
    const { apiVersion, kind, metadata } = await team.get(path);
    await team.patch(`persistentvolumeclaims/${name}-volumes`, {
      metadata: {
        ownerReferences: [{ apiVersion, kind, name, uid: metadata.uid }],
      },
    });
    await expect(remove()).rejects.toMatchObject(
      refusal('ConflictError', `${name}-volumes has an owner reference`),
    );
    expect(await team.has(path)).toBe(true);
  });

  it.each([
    ['Berth did not make', { 'berth/managed': null }],
    ['the Argo CD application shop', { 'argocd.argoproj.io/instance': 'shop' }],
    [
      'the Flux Kustomization shop',
      { 'kustomize.toolkit.fluxcd.io/name': 'shop' },
    ],
  ])('is left alone, with "%s"', async (reason, labels) => {
    const { path, create, update, remove } = serverIn(team, delivery);
    await create();
    await team.patch(path, { metadata: { labels } });
    const refused = refusal('ConflictError', reason);
    await expect(update({ image })).rejects.toMatchObject(refused);
    await expect(remove()).rejects.toMatchObject(refused);
  });

  it.each(['own', 'shared'])(
    "gives a stranger the same answer whether it exists or not, in a team's %s namespace",
    async where => {
      const { create, update, remove } = serverIn(
        where === 'own' ? team : shared,
        delivery,
      );
      const as = 'visitor';
      const answers = () =>
        Promise.all(
          [update({ image }, { as }), remove({ as })].map(attempt =>
            attempt.catch(({ name, message }) => ({ name, message })),
          ),
        );
      const before = await answers();
      await create();
      expect(before).toEqual(Array(2).fill(refusal('NotAllowedError')));
      expect(await answers()).toEqual(before);
      expect(await update({ image })).toMatchObject({ changed: true });
    },
  );

  it.each([
    ['replace', 'update', { image }],
    ['remove', 'remove', {}],
  ])(
    'keeps a change that someone makes just before a %s',
    async (method, operation, input) => {
      const server = serverIn(team, delivery);
      // With Berth's template, whose claim never stands in the way of a deletion.
      await server.create({ fsGroup: 1000 });
      const write = ClusterEditor.prototype[method];
      jest
        .spyOn(ClusterEditor.prototype, method)
        .mockImplementationOnce(async function afterAnother(...args) {
          await team.patch(server.path, { metadata: { labels: { a: 'b' } } });
          return write.apply(this, args);
        });
      await expect(server[operation](input)).rejects.toMatchObject(
        refusal('ConflictError', 'someone else has just changed it'),
      );
      expect(JSON.stringify(await team.get(server.path))).not.toContain(image);
    },
  );

  it("takes only its owner's Secrets in a shared namespace", async () => {
    const { create, update } = serverIn(shared, delivery);
    const from = source => ({ envRefs: [{ name: 'A', source, key: 'a' }] });
    const refused = refusal('InputError', 'must begin with "team-a."');
    await expect(create(from('team-b.db'))).rejects.toMatchObject(refused);
    await create(from('team-a.db'));
    await expect(update(from('db'))).rejects.toMatchObject(refused);
    expect(await update(from('team-a.other'))).toMatchObject({ changed: true });
  });

  it('is rendered again with a new image, but never with less storage', async () => {
    const { name, create } = serverIn(team, delivery);
    const data = { mountPath: '/data', size: '2Gi' };
    await create({ volumes: [data, logs] });
    await waitFor('its delivery', () => team.has(`services/${name}`));
    const render = (...volumes) => create({ mode: 'render', image, volumes });

    const { files, checks } = await render(data, logs);
    expect(files[0].content).toContain(image);
    expect(checks.find(check => check.name === 'name')).toMatchObject({
      status: 'passed',
      message: expect.stringContaining('these files change its image.'),
    });
    await expect(
      render(data, { ...logs, name: 'other' }),
    ).rejects.toMatchObject(
      refusal('ConflictError', `would drop the claim ${name}-logs`),
    );
    await expect(render({ ...data, size: '1Gi' }, logs)).rejects.toMatchObject(
      refusal('ConflictError', 'has the size 2Gi'),
    );
  });
});

it('changes the arguments of a direct server, and does not show them', async () => {
  const { path, create, update } = serverIn(team, 'direct');
  await create({ args: ['--password=hunter1'] });
  const args = ['--password=hunter2'];
  const result = await update({ args });
  expect(changesOf(result)).toEqual(['Arguments: changed.']);
  expect(JSON.stringify(result)).not.toContain('hunter');
  expect((await team.get(path)).spec.template.spec.containers).toMatchObject([
    { args },
  ]);
});

it("adds no volume to a Workload whose supply chain does not use Berth's template", async () => {
  const { name, create, update } = serverIn(team, 'supply-chain');
  await create();
  await waitFor('its delivery', () => team.has(`services/${name}`));
  await expect(update({ addVolumes: [logs] })).rejects.toMatchObject(
    refusal('InputError', "Several volumes need Berth's config template"),
  );
});

it('does not delete a Workload whose claim kapp would delete, and says how to keep it', async () => {
  const { name, create, remove } = serverIn(team, 'supply-chain');
  await create();
  await waitFor('its delivery', () => team.has(`services/${name}`));
  await team.patch(`persistentvolumeclaims/${name}-volumes`, {
    metadata: {
      ownerReferences: null,
      annotations: { 'kapp.k14s.io/delete-strategy': null },
    },
  });
  await expect(remove()).rejects.toMatchObject(
    refusal('ConflictError', /kubectl .*delete-strategy=orphan/),
  );
});
