import { entityRefOf } from '@berth/backstage-plugin-berth-node';
import { parse } from 'yaml';
import { eventually } from '../../__testUtils__/eventually';
import { itAsRoot } from '../../__testUtils__/itAsRoot';
import {
  EXEC,
  refused,
  startPortal,
  unique,
} from '../__testUtils__/nomadPortal';
import { nomadFixtures } from '../__testUtils__/sandboxNomad';

jest.setTimeout(120_000);

const fixtures = nomadFixtures();
const { admin } = fixtures;
const mounting = (...sources) => ({
  volumes: sources.map((source, index) => ({
    source,
    mountPath: `/data${index}`,
  })),
});
let portal;
let name;
const createJob = (input, options) =>
  portal.run('job:create', { name, owner: 'team-a', ...input }, options);
const readJob = () => admin.send('GET', `/v1/job/${name}?namespace=team-a`);
beforeEach(async () => {
  portal = await startPortal(fixtures);
  name = unique('service');
});

describe('creating a stateful service', () => {
  itAsRoot(
    'runs it where its volume is, once, and as the rendered file says',
    async () => {
      const id = unique('state');
      await portal.create({ id, plugin: 'cinder-prod4' });
      const input = {
        ...EXEC,
        ...mounting(id),
        env: [{ name: 'TEXT', value: '${a} %{b} {{c}}' }],
      };
      await createJob(input, { dryRun: true });
      expect((await readJob()).status).toBe(404);

      expect(await createJob(input)).toMatchObject({
        changed: true,
        entityRef: entityRefOf({
          type: 'nomad-service',
          cluster: 'demo-nomad',
          region: 'de-west',
          namespace: 'team-a',
          id: name,
        }),
      });
      await eventually(
        async () =>
          expect(
            await admin.request(
              'GET',
              `/v1/job/${name}/allocations?namespace=team-a`,
            ),
          ).toMatchObject([{ ClientStatus: 'running', NodeName: 'prod4-1' }]),
        60_000,
      );
      expect(await createJob(input)).toMatchObject({ changed: false });
      await expect(createJob({ ...input, memory: 256 })).rejects.toMatchObject(
        refused(409, 'Another job'),
      );
      await expect(
        createJob({ ...input, name: unique('second') }),
      ).rejects.toMatchObject(refused(409, 'allows one writer'));

      const { files } = await createJob({ ...input, mode: 'render' });
      const Job = await admin.request('POST', '/v1/jobs/parse', {
        JobHCL: files[0].content,
        Canonicalize: true,
      });
      expect(
        (
          await admin.request('POST', `/v1/job/${name}/plan?namespace=team-a`, {
            Job,
            Diff: true,
          })
        ).Diff.Type,
      ).toBe('None');
      expect(parse(files[1].content).metadata.annotations).toEqual({
        'nomad.io/job-id': name,
        'nomad.io/namespace': 'team-a',
      });
    },
  );

  itAsRoot('runs on a host volume, by its name', async () => {
    const id = unique('folder');
    await portal.create({
      id,
      type: 'host',
      plugin: 'mkdir',
      datacenter: 'prod4',
    });
    await eventually(() =>
      createJob({ ...EXEC, ...mounting(id) }, { dryRun: true }),
    );
    await portal.mount(id);
    const [{ ID }] = (
      await admin.request('GET', '/v1/volumes?type=host&namespace=team-a')
    ).filter(({ Name }) => Name === id);
    await expect(
      portal.remove({ id: ID, destroy: true }),
    ).rejects.toMatchObject(refused(409, 'in use'));
  });

  it('plans the Docker form, and explains why the sandbox cannot place it', async () => {
    const mysql = {
      image: 'mysql:8.4',
      ports: [{ name: 'db', port: 3306 }],
      healthCheck: { port: 'db' },
      secrets: [{ env: 'MYSQL_ROOT_PASSWORD', key: 'root' }],
    };
    await expect(
      createJob({ ...mysql, ...mounting('backups-prod1') }),
    ).rejects.toMatchObject(refused(409, 'has its task driver'));
    expect((await readJob()).status).toBe(404);
  });

  it.each([
    [
      'volumes in two clouds',
      mounting('backups-prod1', 'backups-prod4'),
      400,
      'No node can reach all',
    ],
    [
      'a node pool without the plugin',
      { ...mounting('backups-prod4'), nodePool: 'dynamic-workers' },
      400,
      'Use default',
    ],
    [
      'a volume that does not exist',
      mounting('nothing'),
      404,
      'no volume nothing',
    ],
    [
      "the namespace owner's volume, as a mere writer",
      { namespace: 'team-b', ...mounting('search-dumps') },
      403,
      'Only the owner of search-dumps',
    ],
    [
      "the platform's static host volume",
      mounting('log-archive'),
      403,
      'Only the owner of log-archive',
    ],
    [
      'privileged mode',
      { ...mounting('backups-prod1'), privileged: true },
      400,
      'privileged',
    ],
    [
      'a mount path with a variable',
      { volumes: [{ source: 'backups-prod1', mountPath: '/${x}' }] },
      400,
      'volumes[0].mountPath',
    ],
  ])('refuses %s', async (_, input, status, text) => {
    await expect(createJob({ ...EXEC, ...input })).rejects.toMatchObject(
      refused(status, text),
    );
    expect((await readJob()).status).toBe(404);
  });

  it('refuses to write to a volume that lists only reading', async () => {
    const id = unique('frozen');
    await fixtures.createVolume(id, {
      RequestedCapabilities: [
        {
          AccessMode: 'single-node-reader-only',
          AttachmentMode: 'file-system',
        },
      ],
    });
    await expect(createJob({ ...EXEC, ...mounting(id) })).rejects.toMatchObject(
      refused(400, 'cannot be mounted for writing'),
    );
  });
});
