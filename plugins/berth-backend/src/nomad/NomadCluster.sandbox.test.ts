import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  createNomadToken,
  readConnection,
  repoPath,
  startNomadAgent,
} from '@berth/sandbox';
import { eventually } from '../__testUtils__/eventually';
import { startBerth } from '../__testUtils__/startBerth';
import {
  nomadFixtures,
  sandboxNomadConfig,
} from './__testUtils__/sandboxNomad';
import { NomadClient, connectToNomad } from './client/NomadClient';

jest.setTimeout(180_000);

const fixtures = nomadFixtures();
const READ_POLICY = readFileSync(
  repoPath('deploy/nomad/berth-read.policy.hcl'),
  'utf8',
);
// The policy's comment names the capabilities that Berth uses.
const without = capability =>
  READ_POLICY.replace(
    'policy = "read"',
    `capabilities = ${JSON.stringify(
      /uses (.*)\./
        .exec(READ_POLICY)[1]
        .split(/, | and /)
        .filter(each => each !== capability),
    )}`,
  );

async function start(cluster = {}, entities = []) {
  const berth = await startBerth({
    berth: {
      nomad: [sandboxNomadConfig(cluster)],
      timing: { refreshInterval: cluster.token ? '1s' : '5m' },
    },
    entities,
  });
  const { service } = berth;
  const status = async () => (await service.listClusters()).items[0];
  await eventually(async () =>
    expect((await service.pollInventory({})).items).not.toEqual([]),
  );
  return {
    ...berth,
    status,
    volumes: async () => (await service.listVolumes({ limit: 500 })).items,
  };
}

async function weakenableToken(policy = READ_POLICY) {
  const token = await createNomadToken(fixtures.admin, policy);
  return { ...token, config: { tokenFile: undefined, token: token.secret } };
}

describe('on real Nomad', () => {
  it('reads the seeded company with the policy from deploy/, and no secret', async () => {
    const berth = await start();
    expect(await berth.status()).toMatchObject({
      state: 'ok',
      missingRights: [],
    });
    const volumes = await berth.volumes();
    const named = name => volumes.filter(volume => volume.name === name);
    expect(named('orders-data')).toMatchObject([
      {
        owner: 'group:default/team-a',
        capacityBytes: 20 * 2 ** 30,
        plugin: { id: 'cinder-prod1' },
      },
    ]);
    expect(
      new Set(named('backups').map(({ entityRef }) => entityRef)).size,
    ).toBe(2);
    expect(named('search-index')).toMatchObject([
      {
        provisioning: 'dynamic',
        requestedBytes: 2 * 2 ** 30,
        users: [{ job: 'search', allocations: [{ status: 'running' }] }],
      },
    ]);
    expect(named('log-archive')).toMatchObject([
      {
        provisioning: 'static',
        node: { name: 'prod1-1' },
        users: [{ job: 'log-archiver' }],
      },
    ]);

    const pools = await berth.service.listPools();
    expect(pools.items).toMatchObject([
      {
        id: 'workers',
        min: 1,
        max: 4,
        checks: [{ value: 80, target: 70 }, { value: 50 }],
        estimate: { direction: 'up', count: 3 },
      },
    ]);
    const job = await fixtures.admin.request(
      'GET',
      '/v1/job/autoscaler?namespace=platform',
    );
    expect(JSON.stringify(job)).toContain('sandbox-marker-password');
    expect(
      JSON.stringify([pools, await berth.service.pollInventory({})]) +
        berth.logs(),
    ).not.toContain('sandbox-marker-password');
  });

  it('hears of any id through the blocking query, and of its removal', async () => {
    const berth = await start();
    const ids = [
      'odd[0]',
      'ODD',
      'odd',
      '注文データ',
      'Ü b?#%',
      'o'.repeat(200),
    ];
    const ours = async () =>
      (await berth.volumes()).filter(({ id }) => ids.includes(id));
    const made = await Promise.all(ids.map(id => fixtures.createVolume(id)));
    await eventually(async () =>
      expect((await ours()).map(volume => volume.capacityBytes)).toEqual(
        ids.map(() => 2 ** 30),
      ),
    );
    expect(new Set((await ours()).map(({ entityRef }) => entityRef)).size).toBe(
      ids.length,
    );

    await Promise.all(made.map(({ remove }) => remove()));
    await eventually(async () => expect(await ours()).toEqual([]));
  });

  it('pages past an id that is not ASCII', async () => {
    await Promise.all(
      ['頁1', '頁2', '頁3'].map(id => fixtures.createVolume(id)),
    );
    const { address, token, region } = readConnection().nomad;
    const connection = connectToNomad({
      name: 'test',
      endpoint: { url: address, token: async () => token },
      timeoutMilliseconds: 10_000,
    });
    const request = {
      path: '/v1/volumes',
      query: { type: 'csi', namespace: 'team-a', prefix: '頁', per_page: 1 },
    };
    const { stubs } = await new NomadClient(connection, region).list(
      request,
      new AbortController().signal,
    );
    expect(stubs.map(({ ID }) => ID)).toEqual(['頁1', '頁2', '頁3']);
  });

  it.each([
    ['host-volume-read', without('host-volume-read'), 'nomad-host-volume'],
    [
      'node_pool:read',
      READ_POLICY.replace(/node_pool "\*" \{[^}]*\}/, ''),
      'nomad-node-pool',
    ],
    ['read-job', without('read-job'), 'nomad-autoscaler-pool'],
    [
      'list-jobs',
      `${READ_POLICY}\nnamespace "platform" { capabilities = ["read-job"] }`,
      'nomad-autoscaler-pool',
    ],
    [
      'csi-read-volume',
      `${READ_POLICY}\nnamespace "team-b" { policy = "deny" }`,
      undefined,
    ],
  ])(
    'removes nothing when the token loses %s, and says what is missing',
    async (right, weakPolicy, hiddenType) => {
      const token = await weakenableToken();
      const berth = await start(token.config);
      const before = await berth.service.pollInventory({});
      // What the catalog would hold after a restart.
      const entities = before.items.map(
        ({ entityRef, type, namespace, id }) => ({
          apiVersion: 'backstage.io/v1alpha1',
          kind: 'Resource',
          metadata: {
            name: entityRef.split('/')[1],
            annotations: {
              'berth/cluster': 'demo-nomad',
              'berth/id': id,
              ...(namespace && { 'berth/namespace': namespace }),
            },
          },
          spec: { type },
        }),
      );

      await token.setPolicy(weakPolicy);
      const restarted = await start(token.config, entities);
      for (const each of [berth, restarted]) {
        await eventually(async () =>
          expect(await each.status()).toMatchObject({
            state: 'degraded',
            missingRights: expect.arrayContaining([
              expect.objectContaining({ right }),
            ]),
          }),
        );
      }
      expect(
        await berth.service.pollInventory({
          since: before.cursor,
          waitSeconds: 0,
        }),
      ).toMatchObject({ items: [], removed: [] });

      const after = await restarted.service.pollInventory({});
      const unseen = before.items.filter(
        ({ entityRef }) =>
          !after.items.some(item => item.entityRef === entityRef),
      );
      expect(unseen.map(({ type }) => type)).toContain(
        hiddenType ?? 'nomad-csi-volume',
      );
      expect(
        unseen.filter(item =>
          after.complete.some(
            ({ type, namespace }) =>
              type === item.type && namespace === item.namespace,
          ),
        ),
      ).toEqual([]);

      await token.setPolicy(READ_POLICY);
      await eventually(async () =>
        expect(await restarted.status()).toMatchObject({
          state: 'ok',
          missingRights: [],
        }),
      );
      await eventually(async () =>
        expect((await restarted.service.pollInventory({})).items).toHaveLength(
          before.items.length,
        ),
      );
    },
  );

  it("gives no low figure, and no other namespace's volume, with a token for some namespaces", async () => {
    const token = await weakenableToken(
      READ_POLICY.replace('namespace "*"', 'namespace "platform"'),
    );
    const berth = await start(token.config);
    expect((await berth.service.listPools()).items).toMatchObject([
      { estimate: { direction: 'unknown' } },
    ]);
    expect(
      (await berth.volumes()).filter(({ namespace }) =>
        namespace?.startsWith('team-'),
      ),
    ).toEqual([]);
  });

  it('picks up a rotated token file', async () => {
    const tokenFile = join(
      mkdtempSync(join(readConnection().runDir, 'token-')),
      'token',
    );
    writeFileSync(tokenFile, '11111111-1111-4111-8111-111111111111\n');
    const { service } = await startBerth({
      berth: { nomad: [sandboxNomadConfig({ tokenFile })] },
    });
    await eventually(async () =>
      expect((await service.listClusters()).items[0].state).toBe('degraded'),
    );
    writeFileSync(tokenFile, `${(await weakenableToken()).secret}\n`);
    await eventually(async () =>
      expect((await service.listClusters()).items[0].state).toBe('ok'),
    );
  });

  it('reads two federated regions over mTLS, and keeps one that goes down', async () => {
    const west = await startNomadAgent({ region: 'west', tls: true });
    fixtures.afterTest(west.stop);
    const north = await startNomadAgent({ region: 'north', join: west });
    fixtures.afterTest(north.stop);
    const { secret } = await createNomadToken(west.admin, READ_POLICY);
    const cluster = {
      name: 'secure',
      address: west.address,
      token: secret,
      tls: { ...west.tls, serverName: 'server.west.nomad' },
    };
    const { service } = await startBerth({
      berth: {
        nomad: [
          cluster,
          {
            ...cluster,
            name: 'no-certificate',
            tls: { caFile: west.tls.caFile },
          },
        ],
        timing: { refreshInterval: '1s', requestTimeout: '3s' },
      },
    });
    const staleness = async () =>
      Object.fromEntries(
        (await service.listNodePools()).items.map(pool => [
          `${pool.cluster}/${pool.region}`,
          pool.stale,
        ]),
      );
    await eventually(
      async () =>
        expect(await staleness()).toEqual({
          'secure/west': false,
          'secure/north': false,
        }),
      60_000,
    );
    expect((await service.listClusters()).items[1].state).toBe('unreachable');

    await north.stop();
    await eventually(
      async () =>
        expect(await staleness()).toEqual({
          'secure/west': false,
          'secure/north': true,
        }),
      60_000,
    );
  });
});
