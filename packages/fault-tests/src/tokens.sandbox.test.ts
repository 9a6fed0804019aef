import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createNomadToken, readConnection } from '@berth/sandbox';
import { Baseline } from './__testUtils__/Baseline';
import { eventually } from './__testUtils__/eventually';
import { Portal } from './__testUtils__/Portal';
import { KINDS, startClusters } from './__testUtils__/startClusters';
import { READ_POLICY } from './__testUtils__/startNomadCluster';
import { BRISK } from './__testUtils__/timing';
import { unique } from './__testUtils__/unique';

jest.setTimeout(240_000);

const ACCOUNTS = '/api/v1/namespaces/berth/serviceaccounts';
const RBAC = '/apis/rbac.authorization.k8s.io/v1';

/** Each makes a token with the rights in deploy/, which can be taken from it. */
const issuers = {
  async nomad({ admin }) {
    const name = unique('reader');
    const token = await createNomadToken(admin, READ_POLICY, name);
    return {
      secret: token.secret,
      // Nomad then answers with shortened lists, and not with 403.
      weaken: () =>
        token.setPolicy(
          READ_POLICY.replace('namespace "*"', 'namespace "default"'),
        ),
      restore: () => token.setPolicy(READ_POLICY),
      async revoke() {
        const tokens = await admin.request('GET', '/v1/acl/tokens');
        const { AccessorID } = tokens.find(({ Name }) => Name === name);
        await admin.request('DELETE', `/v1/acl/token/${AccessorID}`);
      },
    };
  },
  async kubernetes({ admin }) {
    const name = unique('reader');
    const bind = () =>
      admin.request('POST', `${RBAC}/clusterrolebindings`, {
        metadata: { name },
        roleRef: { kind: 'ClusterRole', name: 'berth-reader' },
        subjects: [{ kind: 'ServiceAccount', namespace: 'berth', name }],
      });
    await admin.request('POST', ACCOUNTS, { metadata: { name } });
    await bind();
    const { status } = await admin.request(
      'POST',
      `${ACCOUNTS}/${name}/token`,
      {
        spec: {},
      },
    );
    return {
      secret: status.token,
      weaken: () =>
        admin.request('DELETE', `${RBAC}/clusterrolebindings/${name}`),
      restore: bind,
      revoke: () => admin.request('DELETE', `${ACCOUNTS}/${name}`),
    };
  },
};

const tokenFiles = Object.fromEntries(
  KINDS.map(kind => [kind, join(readConnection().runDir, unique('token'))]),
);
const tokens = {};
let clusters;
let portal;

const onBoth = step => Promise.all(KINDS.map(kind => step(clusters[kind])));

async function rotate(cluster) {
  const { name } = cluster;
  tokens[name] = await issuers[name](cluster);
  writeFileSync(tokenFiles[name], `${tokens[name].secret}\n`);
}

beforeAll(async () => {
  clusters = await startClusters();
  await onBoth(rotate);
  const [nomad, kubernetes] = KINDS.map(kind => [
    clusters[kind].config({ token: undefined, tokenFile: tokenFiles[kind] }),
  ]);
  portal = await Portal.start({ berth: { nomad, kubernetes, timing: BRISK } });
});

it('loses no entity while the token is revoked, and goes on with the one that replaces it in its file', () =>
  onBoth(async cluster => {
    const baseline = await Baseline.take(portal, cluster);
    await tokens[cluster.name].revoke();
    await baseline.expectStale({ state: 'degraded' });
    await rotate(cluster);
    await baseline.expectRecovery();
  }));

it('loses no entity while the token is weakened, even if the portal restarts then', async () => {
  const lacking = {
    state: 'degraded',
    missingRights: expect.arrayContaining([expect.anything()]),
  };
  const baselines = await onBoth(async cluster => {
    const baseline = await Baseline.take(portal, cluster);
    await tokens[cluster.name].weaken();
    await baseline.expectStale(lacking);
    return baseline;
  });

  await portal.halt('SIGTERM');
  await portal.resume();
  // The token still shows node pools. This one's entity proves that the catalog has had a turn.
  await clusters.nomad.admin.request('POST', '/v1/node/pools', { Name: 'new' });
  await eventually(async () =>
    expect(await portal.entities('nomad')).toContainEqual(
      expect.objectContaining({ id: 'new' }),
    ),
  );

  await onBoth(async ({ name }) => {
    await eventually(async () =>
      expect(await portal.status(name)).toMatchObject(lacking),
    );
    expect(await portal.volumes({ cluster: name })).toEqual([]);
    await tokens[name].restore();
    await baselines[KINDS.indexOf(name)].expectRecovery({
      added: name === 'nomad' ? ['new'] : [],
    });
  });
});
