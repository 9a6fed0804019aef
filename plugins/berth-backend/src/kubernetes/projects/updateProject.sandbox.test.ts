import { waitFor } from '@berth/sandbox';
import { refusal } from '../../__testUtils__/refusal';
import { createTestRunner } from '../__testUtils__/createTestRunner';
import { sandboxCluster } from '../__testUtils__/sandboxCluster';
import { scratchNamespaces } from '../__testUtils__/scratchNamespaces';

jest.setTimeout(60_000);

const namespaces = scratchNamespaces();
const { createProject, updateProject, createWorkload } =
  createTestRunner(sandboxCluster());
const QUOTA = 'resourcequotas/berth-quota';
const DEFAULTS = 'limitranges/berth-defaults';
const ADMINS = 'rolebindings/berth-admins';

async function project(input = {}) {
  const scratch = namespaces.reserve();
  const name = scratch.namespace;
  await createProject({ name, ...input });
  return {
    ...scratch,
    update: (change, options?) => updateProject({ name, ...change }, options),
    async tryServer() {
      await waitFor(
        "the quota's status",
        async () => (await scratch.get(QUOTA)).status.used,
      );
      return createWorkload(
        { namespace: name, delivery: 'direct' },
        { dryRun: true },
      );
    },
  };
}

describe('a project with a CPU quota', () => {
  it('gets a default request, so that a server which states none is admitted', async () => {
    const { get, tryServer } = await project({ quota: { cpu: 2 } });
    expect((await get(DEFAULTS)).spec.limits).toEqual([
      { type: 'Container', defaultRequest: { cpu: '100m' } },
    ]);
    expect((await tryServer()).checks).toContainEqual(
      expect.objectContaining({ name: 'pod', status: 'passed' }),
    );
  });

  it('gets none with containerDefaults: false, until an update leaves that out', async () => {
    const { has, tryServer, update } = await project({
      quota: { cpu: 2 },
      containerDefaults: false,
    });
    expect(await has(DEFAULTS)).toBe(false);
    await expect(tryServer()).rejects.toMatchObject(
      refusal('InputError', 'admits no pod without resources.requests.cpu'),
    );
    await update({ quota: { cpu: 3 }, containerDefaults: false });
    expect(await has(DEFAULTS)).toBe(false);
    await update({});
    expect(await has(DEFAULTS)).toBe(true);
  });
});

describe('changing a project', () => {
  it('sets the quota, the defaults and the admins, once, and keeps the rest', async () => {
    const { get, update } = await project({ quota: { cpu: 2, pods: 5 } });
    const change = {
      quota: { cpu: 4.5, memory: '1.5Gi', storage: '1000GB' },
      limitRange: { cpuRequest: 0.25, memoryLimit: '0.5Gi' },
      admins: [{ kind: 'User', name: 'ada' }],
    };

    const { checks } = await update(change, { dryRun: true });
    expect(checks.map(({ message }) => message)).toEqual(
      expect.arrayContaining([
        expect.stringMatching(/^CPU quota: from 2.* to 4\.5/),
        'Admins: from group team-a to user ada.',
      ]),
    );
    expect((await get(QUOTA)).spec.hard).toEqual({
      'requests.cpu': '2',
      pods: '5',
    });

    const result = await update(change);
    expect(result.changed).toBe(true);
    expect(result.checks.at(-1).status).toBe('passed');
    expect((await get(QUOTA)).spec.hard).toEqual({
      'requests.cpu': '4500m',
      'requests.memory': '1536Mi',
      'requests.storage': '1T',
      pods: '5',
    });
    expect((await get(DEFAULTS)).spec.limits).toEqual([
      {
        type: 'Container',
        default: { memory: '512Mi' },
        defaultRequest: { cpu: '250m', memory: '512Mi' },
      },
    ]);
    expect((await get(ADMINS)).subjects).toMatchObject(change.admins);
    expect(await update(change)).toMatchObject({ changed: false });
  });

  it('lowers a default limit that stood in for the default request', async () => {
    const { get, update } = await project({
      limitRange: { memoryLimit: '1Gi' },
    });
    await update({ limitRange: { memoryLimit: '512Mi' } });
    expect((await get(DEFAULTS)).spec.limits).toMatchObject([
      { default: { memory: '512Mi' }, defaultRequest: { memory: '512Mi' } },
    ]);
  });

  it('gives a first quota its defaults', async () => {
    const { get, update } = await project();
    await update({ quota: { memory: '1Gi' } });
    expect((await get(QUOTA)).spec.hard).toEqual({ 'requests.memory': '1Gi' });
    expect((await get(DEFAULTS)).spec.limits).toMatchObject([
      { defaultRequest: { memory: '128Mi' } },
    ]);
  });

  it("refuses a stranger, a quota that Flux has taken over, and another's namespace", async () => {
    const quota = { pods: 9 };
    const { patch, update } = await project({ quota: { pods: 5 } });
    await expect(update({ quota }, { as: 'visitor' })).rejects.toMatchObject(
      refusal('NotAllowedError', 'Only the owner'),
    );
    await patch(QUOTA, {
      metadata: { labels: { 'kustomize.toolkit.fluxcd.io/name': 'teams' } },
    });
    await expect(update({ quota })).rejects.toMatchObject(
      refusal('ConflictError', 'the Flux Kustomization teams'),
    );
    await expect(update({ name: 'team-a', quota })).rejects.toMatchObject(
      refusal('ConflictError', 'Berth did not make'),
    );
  });
});
