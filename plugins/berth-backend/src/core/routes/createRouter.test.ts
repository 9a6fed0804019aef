import { mockServices } from '@backstage/backend-test-utils';
import { eventually } from '../../__testUtils__/eventually';
import { startBerth } from '../../__testUtils__/startBerth';
import { csiVolume, mockNomad } from '../../nomad/__testUtils__/mockNomad';
import { berthConditions } from '../access/permissionRules';

jest.setTimeout(60_000);

const nomad = mockNomad();
const ids = ({ items }) => items.map(({ id }) => id);
const status = promise =>
  promise.then(
    () => 200,
    error => error.statusCode,
  );
const component = (name, annotations, spec = {}) => ({
  apiVersion: 'backstage.io/v1alpha1',
  kind: 'Component',
  metadata: { name, annotations },
  spec,
});
const job = (ID, group, Source, PerAlloc = false) => ({
  ID,
  Namespace: 'team-a',
  TaskGroups: [
    { Name: group, Volumes: { data: { Type: 'csi', Source, PerAlloc } } },
  ],
});
const JOBS = [
  job('shop', 'db', 'data', true),
  job('shipper', 'tail', 'logs'),
  job('thief', 'db', 'theirs'),
];
const policy = decision =>
  mockServices.permissions.mock({
    authorizeConditional: async (_, { credentials }) => [
      credentials.principal.type === 'service' ? { result: 'ALLOW' } : decision,
    ],
  }).factory;
const conditional = conditions =>
  policy({
    result: 'CONDITIONAL',
    pluginId: 'berth',
    resourceType: 'berth-resource',
    conditions,
  });

async function start(options = {}) {
  nomad.set('csi', [
    csiVolume('data[0]'),
    csiVolume('data[1]'),
    csiVolume('logs'),
    csiVolume('theirs', { Namespace: 'team-b' }),
  ]);
  nomad.set('jobs', JOBS);
  const berth = await startBerth({
    berth: { nomad: [nomad.config] },
    ...options,
  });
  await eventually(async () => {
    const { items, complete } = await berth.service.pollInventory({});
    expect(items).toHaveLength(4);
    expect(
      complete.filter(({ namespace }) => namespace === 'team-b'),
    ).toHaveLength(5);
  });
  return berth;
}

describe('list routes', () => {
  it('page and filter, and ask Nomad nothing', async () => {
    const client = (await start()).as('developer');
    await eventually(async () =>
      expect((await client.listClusters()).items[0].state).toBe('ok'),
    );
    const first = await client.listVolumes({ limit: 3 });
    const second = await client.listVolumes({
      limit: 3,
      cursor: first.nextCursor,
    });
    expect([...ids(first), ...ids(second)]).toEqual([
      'theirs',
      'data[0]',
      'data[1]',
      'logs',
    ]);
    expect(second.nextCursor).toBeUndefined();
    expect(ids(await client.listVolumes({ owner: 'team-b' }))).toEqual([
      'theirs',
    ]);
    expect(ids(await client.listVolumes({ cluster: 'other' }))).toEqual([]);
    expect(
      ids(
        await client.listVolumes({
          entityRef: second.items[0].entityRef.toUpperCase(),
        }),
      ),
    ).toEqual(['logs']);

    const before = nomad.reads.length;
    await Promise.all(Array.from({ length: 100 }, () => client.listVolumes()));
    // What remains of the first round of reads may still come in.
    expect(nomad.reads.length - before).toBeLessThan(30);
  });

  it.each([
    { limit: 501 },
    { severity: 'bad' },
    { entityRef: 'shop' },
    { cursor: 'nope' },
    { entityref: 'a:b' },
  ])('refuse %j by name', async query => {
    const { service } = await startBerth({ berth: {} });
    await expect(service.listVolumes(query)).rejects.toMatchObject({
      statusCode: 400,
      cause: { message: expect.stringContaining(Object.keys(query)[0]) },
    });
  });

  it.each([
    [
      'its job, with per_alloc volumes',
      { 'nomad.io/job-id': 'shop' },
      ['data[0]', 'data[1]'],
    ],
    ['a group pattern', { 'nomad.io/group': '^ta.l$' }, ['logs']],
    [
      'both job and group',
      { 'nomad.io/job-id': 'shop', 'nomad.io/group': 'tail' },
      [],
    ],
    [
      "a job that names another namespace's volume",
      { 'nomad.io/job-id': 'thief' },
      [],
    ],
    ['an invalid pattern', { 'nomad.io/group': '(' }, []],
    [
      'a job of another namespace',
      { 'nomad.io/job-id': 'shop', 'nomad.io/namespace': 'team-b' },
      [],
    ],
  ])('tie a component to volumes by %s', async (_, annotations, expected) => {
    const { service } = await start({
      entities: [
        component('shop', { 'nomad.io/namespace': 'team-a', ...annotations }),
      ],
    });
    expect(
      ids(await service.listVolumes({ entityRef: 'component:shop' })),
    ).toEqual(expected);
    const { items } = await service.pollInventory({});
    expect(
      ids({
        items: items.filter(item =>
          item.dependencyOf.includes('component:default/shop'),
        ),
      }),
    ).toEqual(expected);
  });
});

describe('GET /volumes/summary', () => {
  it('sums what passes the filters and the viewer may read', async () => {
    const berth = await start({
      entities: [
        component(
          'shop',
          { 'nomad.io/namespace': 'team-a', 'nomad.io/job-id': 'shop' },
          { system: 'store' },
        ),
        { ...component('store'), kind: 'System' },
      ],
      features: [
        conditional(
          berthConditions.isOwner({ claims: ['group:default/team-a'] }),
        ),
      ],
    });
    // While a job may mean the other team's volume, that is not unused.
    expect(await berth.service.summarizeVolumes()).toMatchObject({
      unusedBytes: 0,
    });
    nomad.set('jobs', JOBS.slice(0, 2));
    await eventually(async () =>
      expect(await berth.service.summarizeVolumes()).toMatchObject({
        count: 4,
        capacityBytes: 4 * 2 ** 30,
        unusedBytes: 2 ** 30,
        bySeverity: { critical: 0, info: 1 },
      }),
    );
    const all = await berth.service.summarizeVolumes();
    expect(all.byOwner.map(({ owner, count }) => [owner, count])).toEqual([
      ['group:default/team-a', 3],
      ['group:default/team-b', 1],
    ]);
    expect(await berth.as('developer').summarizeVolumes()).toMatchObject({
      count: 3,
      unusedCount: 0,
      byOwner: { length: 1 },
    });

    const count = async filter =>
      (await berth.service.summarizeVolumes(filter)).count;
    expect(await count({ entityRef: 'system:store' })).toBe(2);
    expect(await count({ entityRef: 'group:team-a' })).toBe(3);
    expect(await count({ search: 'DATA[' })).toBe(2);
    expect(await count({ finding: 'unused', severity: 'info' })).toBe(1);
    expect(await count({ type: 'nomad-host-volume' })).toBe(0);
  });
});

describe('who may read', () => {
  it.each([
    [
      'owner',
      berthConditions.isOwner({ claims: ['Group:default/Team-B'] }),
      ['theirs'],
    ],
    [
      'namespace',
      berthConditions.inNamespace({ namespaces: ['*-b'] }),
      ['theirs'],
    ],
    ['cluster', { not: berthConditions.inCluster({ clusters: ['prod'] }) }, []],
    ['type', berthConditions.hasType({ types: ['nomad-host-volume'] }), []],
  ])(
    'a condition on the %s narrows the list',
    async (_, conditions, expected) => {
      const berth = await start({ features: [conditional(conditions)] });
      expect(ids(await berth.as('visitor').listVolumes())).toEqual(expected);
    },
  );

  it('a relation grants nothing', async () => {
    const [{ entityRef }] = (
      await (await start()).service.listVolumes({ owner: 'team-b' })
    ).items;
    const berth = await start({
      entities: [
        component('greedy', {}, { dependsOn: [entityRef, 'not a ref'] }),
      ],
      features: [
        conditional(
          berthConditions.isOwner({ claims: ['group:default/team-a'] }),
        ),
      ],
    });
    const query = { entityRef: 'component:default/greedy' };
    expect(ids(await berth.service.listVolumes(query))).toEqual(['theirs']);
    expect(ids(await berth.as('developer').listVolumes(query))).toEqual([]);
  });

  it('nobody anonymous or denied, and only services the inventory; each attempt is audited', async () => {
    const event = { success: jest.fn(), fail: jest.fn() };
    const auditor = mockServices.auditor.mock({
      createEvent: async () => event,
    });
    const berth = await startBerth({
      berth: {},
      features: [policy({ result: 'DENY' }), auditor.factory],
    });
    expect(await status(berth.anonymous.listVolumes())).toBe(401);
    event.fail.mockClear();
    expect(await status(berth.as('developer').listVolumes())).toBe(403);
    expect(await status(berth.as('developer').listClusters())).toBe(403);
    expect(await status(berth.service.listClusters())).toBe(200);
    expect(event.fail).toHaveBeenCalledTimes(2);
    expect(event.success).toHaveBeenCalledTimes(1);

    const allowAll = await startBerth({ berth: {} });
    expect(await status(allowAll.as('operator').pollInventory({}))).toBe(403);
  });
});

describe('GET /inventory', () => {
  it('waits for a change of identity, and ignores a change of state', async () => {
    const { service } = await start();
    const { cursor } = await service.pollInventory({});
    nomad.set('csi', [
      csiVolume('logs', { ModifyIndex: 2, Capacity: 5 }),
      csiVolume('new'),
    ]);
    const update = await eventually(async () => {
      const delta = await service.pollInventory({ since: cursor });
      expect(delta.removed).toHaveLength(3);
      return delta;
    });
    expect(update).toMatchObject({
      kind: 'delta',
      items: [{ id: 'new', owner: 'group:default/team-a' }],
    });
    expect(
      await service.pollInventory({ since: update.cursor, waitSeconds: 0 }),
    ).toMatchObject({ items: [], removed: [] });
  });

  it("answers another process's cursor with a snapshot", async () => {
    const { service } = await start();
    expect(await service.pollInventory({ since: 'elsewhere.1' })).toMatchObject(
      { kind: 'snapshot', items: { length: 4 } },
    );
  });
});
