import { describeWith, oldestProgram, startOldNomad } from '@berth/sandbox';
import { eventually } from '../__testUtils__/eventually';
import { itAsRoot } from '../__testUtils__/itAsRoot';
import { GIB, refused, startPortal, unique } from './__testUtils__/nomadPortal';
import { nomadFixtures } from './__testUtils__/sandboxNomad';

jest.setTimeout(180_000);

const { afterTest } = nomadFixtures();
const ZONE = { 'topology.cinder.csi.openstack.org/zone': 'nova' };
const segments = { ...ZONE, rack: 'r1' };

describeWith(oldestProgram('nomad'))(
  'Nomad 1.7, with the policies of deploy/',
  () => {
    let old;
    let portal;
    beforeAll(async () => {
      old = await startOldNomad({ segments });
    });
    afterAll(() => old?.stop());
    beforeEach(async () => {
      portal = await startPortal(
        { admin: old.admin, afterTest },
        {
          cluster: {
            address: old.address,
            tokenFile: undefined,
            token: old.readToken,
            write: { token: old.writeToken, namespaces: ['team-a'] },
          },
        },
      );
    });
    const shows = (search, fields) =>
      eventually(async () =>
        expect(
          (await portal.service.listVolumes({ search })).items,
        ).toMatchObject([fields]),
      );

    it('is ok, and refuses only a dynamic host volume', async () => {
      await shows('archive', { type: 'nomad-host-volume' });
      expect((await portal.service.listClusters()).items).toMatchObject([
        { state: 'ok', missingRights: [] },
      ]);
      await expect(
        portal.create({ id: 'cache', type: 'host', plugin: 'mkdir' }),
      ).rejects.toMatchObject(
        refused(400, 'cannot create a host volume. That needs 1.10 or later'),
      );
    });

    it('creates, expands, snapshots and deregisters a CSI volume', async () => {
      const id = unique('data');
      await portal.create({ id, mountFlags: ['noatime'] });
      await portal.expand({ id, size: '2Gi' });
      await portal.run('volume:snapshot', { id, name: 'first' });
      await shows(id, { capacityBytes: 2 * GIB, snapshots: [{ ready: true }] });
      expect(await portal.remove({ id })).toMatchObject({ changed: true });
    });

    it('knows that the scheduler wants every segment of a topology', async () => {
      const id = unique('partial');
      await expect(portal.create({ id, topology: ZONE })).rejects.toMatchObject(
        refused(400, 'Use what they advertise'),
      );
      // The plugin gives a new volume its zone alone.
      await portal.create({ id });
      await shows(id, {
        health: 'failing',
        findings: [
          {
            code: 'topology-unsatisfiable',
            summary: expect.stringContaining('every segment'),
            fix: { command: expect.stringContaining('"r1"') },
          },
          { code: 'unused' },
        ],
      });
      const Volumes = {
        data: {
          Type: 'csi',
          Source: id,
          AccessMode: 'single-node-writer',
          AttachmentMode: 'file-system',
        },
      };
      const Tasks = [
        { Name: 'app', Driver: 'raw_exec', Config: { command: 'true' } },
      ];
      const plan = await old.admin.request('POST', '/v1/job/probe/plan', {
        Job: {
          ID: 'probe',
          Namespace: 'team-a',
          TaskGroups: [{ Name: 'app', Volumes, Tasks }],
        },
      });
      expect(plan.FailedTGAllocs.app.ConstraintFiltered).toEqual({
        'did not meet topology requirement': 1,
      });
    });

    itAsRoot(
      'runs a job on a registered volume, and one on a static host volume',
      async () => {
        const id = unique('mounted');
        const externalId = unique('disk');
        old.cloud.update(({ volumes }) => {
          volumes[externalId] = {
            id: externalId,
            name: id,
            sizeBytes: GIB,
            attachedTo: [],
          };
        });
        await portal.register({ id, externalId, topology: segments });
        await Promise.all([
          portal.mount(id),
          portal.mount('archive', { as: 'operator' }),
        ]);
        await shows(id, { health: 'working' });
        await shows('archive', { health: 'working' });
        await portal.expand({ id, size: '2Gi' });
        await shows(id, { capacityBytes: 2 * GIB });
      },
    );
  },
);
