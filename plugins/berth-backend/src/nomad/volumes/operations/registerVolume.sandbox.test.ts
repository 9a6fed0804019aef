import { randomUUID } from 'node:crypto';
import { nomadCli, startNodePlugin } from '@berth/sandbox';
import { eventually } from '../../../__testUtils__/eventually';
import { itAsRoot } from '../../../__testUtils__/itAsRoot';
import {
  cloud,
  cloudCalls,
  cuttingProxy,
  GIB,
  refused,
  startPortal,
  unique,
} from '../../__testUtils__/nomadPortal';
import { nomadFixtures } from '../../__testUtils__/sandboxNomad';

jest.setTimeout(120_000);

const fixtures = nomadFixtures();
const read = (volumeId, namespace = 'team-a') =>
  fixtures.admin.send(
    'GET',
    `/v1/volume/csi/${volumeId}?namespace=${namespace}`,
  );
let portal;
let id;
let externalId;
beforeEach(async () => {
  portal = await startPortal(fixtures);
  id = unique('old');
  externalId = randomUUID();
  cloud.update(({ volumes }) =>
    Object.assign(volumes, {
      [externalId]: {
        id: externalId,
        name: id,
        sizeBytes: 5 * GIB,
        attachedTo: [],
      },
    }),
  );
});

const spec = (extra = '') => `
  type = "csi"
  id = "${id}"
  name = "Old data"
  plugin_id = "cinder-prod1"
  external_id = "${externalId}"
  capacity_min = "1,500 m"
  capacity_max = "7.5GiB"
  capability { access_mode = "single-node-writer" attachment_mode = "file-system" }
  mount_options { fs_type = "xfs" mount_flags = ["noatime",] }
  topology_request { required { topology { segments { "topology.cinder.csi.openstack.org/zone" = "nova" } } } }
  parameters { tier = 2 }
  ${extra}`;

describe('registering a disk', () => {
  it("reads a spec as Nomad's CLI does, and renders one that it reads the same", async () => {
    const registeredBy = async register => {
      await register();
      const { body } = await read(id);
      await fixtures.admin.request(
        'DELETE',
        `/v1/volume/csi/${id}?namespace=team-a`,
      );
      return {
        ...body,
        CreateIndex: 0,
        ModifyIndex: 0,
        CreateTime: 0,
        ModifyTime: 0,
      };
    };
    const withCli = input => () =>
      nomadCli(['volume', 'register', '-namespace=team-a', '-'], { input });
    const expected = await registeredBy(withCli(spec()));
    expect(expected.RequestedCapacityMin).toBe(1_500_000_000);
    const { files } = await portal.register({ spec: spec(), mode: 'render' });
    expect(await registeredBy(withCli(files[0].content))).toEqual(expected);
    expect(await registeredBy(() => portal.register({ spec: spec() }))).toEqual(
      expected,
    );
  });

  it('reads a spec that was copied with its Markdown fence', async () => {
    await portal.register({ spec: `\`\`\`hcl${spec()}\n\`\`\`\n` });
    expect((await read(id)).body.ExternalID).toBe(externalId);
  });

  it('registers by id, once, also after being cut off', async () => {
    const cut = await startPortal(fixtures, {
      file: portal.file,
      cluster: await cuttingProxy(fixtures, 'after'),
    });
    await expect(cut.register({ id, externalId })).rejects.toMatchObject({
      statusCode: 503,
    });
    expect(await portal.register({ id, externalId })).toMatchObject({
      changed: true,
    });
    expect(await portal.register({ id, externalId })).toMatchObject({
      changed: false,
    });
    expect((await read(id)).body.ExternalID).toBe(externalId);
  });

  it.each([
    [
      'another namespace',
      () => spec('namespace = "team-b"'),
      400,
      'another namespace',
    ],
    [
      'secrets',
      () => spec('secrets { key = "marker-typed-secret" }'),
      400,
      'remove the secrets',
    ],
    [
      'a password among the flags',
      () => spec().replace('noatime', 'password=marker-typed-secret'),
      400,
      'mount_flags',
    ],
    [
      'a password after a comma',
      () => spec().replace('noatime', 'user=me,password=marker-typed-secret'),
      400,
      'mount_flags',
    ],
    [
      'a misspelt access mode',
      () => spec().replace('node-writer', 'node-write'),
      400,
      'access_mode must be one of',
    ],
    [
      'a misspelt attachment mode',
      () => spec().replace('file-system', 'filesystem'),
      400,
      'attachment_mode must be one of',
    ],
    [
      'a misspelt block',
      () => spec().replace('mount_options', 'mount_option'),
      400,
      'perhaps you mean mount_options',
    ],
    [
      'a minimum above its maximum',
      () => spec().replace('7.5GiB', '1GiB'),
      400,
      'capacity_min is above its capacity_max',
    ],
    [
      'a file system for several nodes',
      () => spec().replace('single-node-writer', 'multi-node-multi-writer'),
      400,
      'Only one node at a time',
    ],
    [
      'a topology that no node has',
      () =>
        spec().replace('topology.cinder.csi.openstack.org/zone', 'datacenter'),
      400,
      'zone=nova',
    ],
    [
      'the other cloud',
      () => spec().replace('cinder-prod1', 'cinder-prod4'),
      404,
      'another cloud',
    ],
    [
      'an id that exists',
      () => spec().replace(id, 'backups-prod1'),
      409,
      'exists',
    ],
  ])('refuses a spec with %s', async (_, text, status, words) => {
    const error = await portal
      .register({ spec: text() })
      .catch(caught => caught);
    expect(error).toMatchObject(refused(status, words));
    await expect(
      portal.register({ spec: text() }, { dryRun: true }),
    ).rejects.toMatchObject(refused(status, words));
    expect(JSON.stringify(error.body) + portal.logs()).not.toContain(
      'marker-typed-secret',
    );
    expect((await read(id)).status).toBe(404);
  });

  it('refuses a disk that any namespace has, without naming that volume', async () => {
    await fixtures.registerVolume('their-name', {
      Namespace: 'team-b',
      ExternalID: externalId,
    });
    await expect(portal.register({ id, externalId })).rejects.toMatchObject(
      refused(409, 'as a volume of another namespace'),
    );
  });

  it('lets only one of two simultaneous ids have a disk', async () => {
    const results = await Promise.allSettled(
      [id, unique('twin')].map(each =>
        portal.register({ id: each, externalId }),
      ),
    );
    expect(results.map(({ status }) => status).sort()).toEqual([
      'fulfilled',
      'rejected',
    ]);
  });

  it('gives a deregistered disk back only to its owner, or an admin', async () => {
    await fixtures.registerVolume(id, { ExternalID: externalId });
    await portal.remove({ id });
    const theirs = { id, externalId, namespace: 'team-b', owner: 'team-b' };
    await expect(
      portal.register(theirs, { as: 'visitor' }),
    ).rejects.toMatchObject(refused(403, 'Only the owner of the disk'));
    expect(
      await portal.register(theirs, { as: 'operator', dryRun: true }),
    ).toMatchObject({ changed: false });
    expect(await portal.register({ id, externalId })).toMatchObject({
      changed: true,
    });
  });
});

describe('an NFS share, under a plugin with no controller', () => {
  const plugin = unique('nfs');
  let nfs;
  beforeAll(async () => {
    nfs = await startNodePlugin(plugin, { driver: 'nfs' });
  });
  afterAll(() => nfs?.stop());

  const shareSpec = (name, share, extra = '') => `# As people write one.
id        = "${name}"
name      = "${name}"
type      = "csi"
plugin_id = "${plugin}"
${extra}
capability {
  access_mode     = "multi-node-multi-writer"
  attachment_mode = "file-system"
}
context {
  server = "files.example.com"
  share  = "${share}"
}
mount_options {
  fs_type     = "nfs"
  mount_flags = ["soft,timeo=30,vers=4.2"]
}
`;
  function register(name, text) {
    fixtures.afterTest(() =>
      fixtures.admin.send(
        'DELETE',
        `/v1/volume/csi/${name}?namespace=team-a&force=true`,
      ),
    );
    return portal.register({ spec: text }, { as: 'operator' });
  }

  itAsRoot(
    'needs no external id, and is mounted with its flags intact',
    async () => {
      const saved = `\ufeff${shareSpec(id, '/photos').replaceAll('\n', '\r\n').replaceAll('  ', '\t')}`;
      await register(id, saved);
      await portal.mount(id);
      expect(cloudCalls('NodePublishVolume', nfs.cloud)).toMatchObject([
        {
          volumeId: id,
          volumeContext: { server: 'files.example.com', share: '/photos' },
          volumeCapability: {
            mount: { mountFlags: ['soft,timeo=30,vers=4.2'] },
          },
        },
      ]);
    },
  );

  it('is no alias of another share with the same external id', async () => {
    const sameId = `external_id = "${externalId.slice(0, 8)}"`;
    const [music, films, again] = ['music', 'films', 'again'].map(
      name => `${id}-${name}`,
    );
    await register(music, shareSpec(music, '/music', sameId));
    await register(films, shareSpec(films, '/films', sameId));
    await expect(
      register(again, shareSpec(again, '/music/', sameId)),
    ).rejects.toMatchObject(refused(409, `already registered, as ${music}.`));
    await eventually(async () => {
      const { items } = await portal.service.listVolumes({ search: id });
      expect(items.map(({ health }) => health)).toEqual(['idle', 'idle']);
      expect(JSON.stringify(items)).not.toContain('volume-aliased');
    });
    expect(await portal.remove({ id: films })).toMatchObject({ changed: true });
  });

  it('is refused in a dry run what only a controller can do', async () => {
    const dryRun = { dryRun: true, as: 'operator' };
    await expect(portal.create({ id, plugin }, dryRun)).rejects.toMatchObject(
      refused(400, 'cannot create a volume. Register one'),
    );
    await register(id, shareSpec(id, '/photos'));
    await expect(
      portal.expand({ id, size: '2Gi' }, dryRun),
    ).rejects.toMatchObject(refused(400, 'cannot expand a volume'));
    await expect(
      portal.run('volume:snapshot', { id, name: 'first' }, dryRun),
    ).rejects.toMatchObject(refused(400, 'cannot take a snapshot'));
  });
});
