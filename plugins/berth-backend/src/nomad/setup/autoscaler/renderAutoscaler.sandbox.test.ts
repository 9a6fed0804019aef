import { randomUUID } from 'node:crypto';
import { autoscalerRenderOperation } from '@berth/backstage-plugin-berth-common';
import { nomadClient, readConnection } from '@berth/sandbox';
import { eventually } from '../../../__testUtils__/eventually';
import { startBerth } from '../../../__testUtils__/startBerth';
import {
  nomadFixtures,
  sandboxNomadConfig,
} from '../../__testUtils__/sandboxNomad';
import { probeTemplates } from '../../jobs/__testUtils__/probeTemplates';
import { saveFiles } from '../../jobs/__testUtils__/saveFiles';
import { removeAutoscaler } from './__testUtils__/removeAutoscaler';
import { startOpenNomad } from './__testUtils__/startOpenNomad';

jest.setTimeout(180_000);

const fixtures = nomadFixtures();
const { admin } = fixtures;
const { id, examples } = autoscalerRenderOperation;
const IMAGE = 'a "b" \\ ${c} $${d} %{e} {{ env "HOME" }} {{{ é';
const PASSWORD = ' @a"b\'c\\n $(d) ${NOMAD_DC} {{ e }} #<é🙂\n';
const PEM = '-----BEGIN-----\nAAAA\n-----END-----';

/** Renders the files and follows their README. No node is in the datacenter, so nothing is downloaded. */
async function setUp() {
  const name = `pool-${randomUUID().slice(0, 8)}`;
  const job = { ID: `autoscaler-${name}`, Namespace: name };
  const berth = await startBerth({ berth: { nomad: [sandboxNomadConfig()] } });
  const { files } = await berth.as('operator').runOperation(id, {
    input: {
      ...examples[0].input,
      cluster: 'demo-nomad',
      region: readConnection().nomad.region,
      namespace: name,
      name,
      datacenter: 'no-nodes',
      min: 2,
      cpuTarget: 60,
      image: IMAGE,
      zones: ['az1', 'az2'],
    },
  });
  const saved = saveFiles(fixtures, [
    ...files,
    { path: 'a.pem', content: PEM },
  ]);
  const variable = `/v1/var/nomad/jobs/${job.ID}?namespace=${name}`;
  fixtures.afterTest(() => removeAutoscaler(admin, name));

  const login = {
    env: {
      OS_AUTH_URL: 'https://keystone.example.com/v3',
      OS_PASSWORD: PASSWORD,
    },
    input: 'Default\nshop\n a\\user \na.pem\na.pem\na.pem\n',
  };
  for (const command of saved.commands) {
    // Without -detach, Nomad exits with 2 for a job that it registered and could not place.
    await saved.run(command.replace('job run', 'job run -detach'), login);
  }
  return { name, job, berth, saved, variable, login };
}

describe('a rendered autoscaler, on real Nomad', () => {
  it('is accepted, and Berth finds the same pool in it', async () => {
    const { name, job, berth, saved } = await setUp();

    await eventually(async () => {
      const { items } = await berth.as('operator').listPools();
      expect(items.find(pool => pool.id === name)).toMatchObject({
        job: { id: job.ID },
        owner: 'group:default/platform',
        enabled: true,
        min: 2,
        max: 5,
        checks: [
          { resource: 'cpu', target: 60 },
          { resource: 'memory', target: 70 },
        ],
        target: {
          name: 'os-nova',
          nodeClass: name,
          nodePool: name,
          datacenter: 'no-nodes',
          settings: {
            pool_name: name,
            image_name: IMAGE,
            availavility_zones: 'az1,az2',
          },
        },
      });
    });
    expect(await admin.request('GET', `/v1/node/pool/${name}`)).toMatchObject({
      Name: name,
    });
    // Alone, a client's settings lack a place for its data.
    const { stdout } = await saved.run(
      `echo 'data_dir = "/var/lib/nomad"' >base.hcl; nomad config validate base.hcl client.hcl`,
    );
    expect(stdout).toContain('Configuration is valid');
  });

  it('gets its secrets as they were given, and a token that sees every allocation', async () => {
    const { job, saved, variable, login } = await setUp();
    const { Items } = await admin.request('GET', variable);
    await expect(saved.run('bash store-secrets.sh', login)).rejects.toThrow(
      'add --replace',
    );
    await expect(saved.run('bash store-secrets.sh --replace')).rejects.toThrow(
      'Nothing was stored',
    );
    const refused = {
      ...login,
      env: { ...login.env, NOMAD_TOKEN: Items.nomad_token },
    };
    await expect(
      saved.run('bash store-secrets.sh --replace', refused),
    ).rejects.toThrow(/creating token.*Permission denied/);

    const parsed = await admin.request(
      'GET',
      `/v1/job/${job.ID}?namespace=${job.Namespace}`,
    );
    expect(
      await probeTemplates(fixtures, parsed, [
        '"$OS_PASSWORD" "$OS_USERNAME" "$NOMAD_TOKEN"',
        '"$(cat secrets/nomad_key.pem)"',
        '"$(cat local/policies/*.hcl)\n"',
      ]),
    ).toEqual([
      PASSWORD,
      ' a\\user ',
      Items.nomad_token,
      PEM,
      parsed.TaskGroups[0].Tasks[0].Templates[0].EmbeddedTmpl,
    ]);

    const autoscaler = nomadClient(Items.nomad_token);
    const nodes = await autoscaler.request('GET', '/v1/nodes');
    const worker = nodes.find(({ Name }) => Name === 'worker-1');
    expect(
      await autoscaler.request('GET', `/v1/node/${worker.ID}/allocations`),
    ).toContainEqual(expect.objectContaining({ Namespace: 'team-a' }));
    // The node is eligible already, so this needs the right and changes nothing.
    await autoscaler.request('POST', `/v1/node/${worker.ID}/eligibility`, {
      Eligibility: 'eligible',
    });
    expect((await autoscaler.send('GET', variable)).status).toBe(403);
  });
});

describe('a Nomad with ACLs off', () => {
  it('takes the rendered files, and writes from a Berth that has no token', async () => {
    const {
      address,
      admin: open,
      env,
    } = await startOpenNomad(fixtures, { home: {} });
    const write = { namespaces: ['*'] };
    const berth = await startBerth({
      berth: { nomad: [{ name: 'open', address, write }] },
    });
    const { files } = await berth.as('operator').runOperation(id, {
      input: {
        ...examples[0].input,
        datacenter: 'no-nodes',
        nomadAddress: address,
      },
    });
    const saved = saveFiles(fixtures, files);
    const input =
      'https://keystone.example.com/v3\nDefault\nshop\nme\nsecret\n';
    let said = '';
    for (const command of saved.commands.filter(
      each => !each.includes(' acl '),
    )) {
      const { stderr } = await saved.run(
        command.replace('job run', 'job run -detach'),
        { env, input },
      );
      said += stderr;
    }
    expect(said).toContain('ACLs are off, so no token was made');
    const { Items } = await open.request(
      'GET',
      '/v1/var/nomad/jobs/autoscaler-workers?namespace=autoscaler',
    );
    expect(Items).toMatchObject({
      password: 'secret',
      nomad_token: expect.stringMatching(/^[0-]+$/),
    });

    await berth.as('operator').runOperation('berth:nomad:volume:create', {
      input: {
        cluster: 'open',
        namespace: 'autoscaler',
        owner: 'platform',
        type: 'host',
        plugin: 'mkdir',
        id: 'cache',
        size: '1Gi',
      },
    });
    expect(
      await open.request('GET', '/v1/volumes?type=host&namespace=autoscaler'),
    ).toMatchObject([{ Name: 'cache' }]);
  });
});
