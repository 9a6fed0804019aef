import { rmSync, writeFileSync } from 'node:fs';
import { mockServices } from '@backstage/backend-test-utils';
import { readConnection, runCsiPlugin } from '@berth/sandbox';
import { eventually } from '../../__testUtils__/eventually';
import { itAsRoot } from '../../__testUtils__/itAsRoot';
import { nomadFixtures } from '../../__testUtils__/sandboxNomad';
import {
  cloud,
  cuttingProxy,
  disksNamed,
  refused,
  startPortal,
  unique,
} from './__testUtils__/nomadPortal';

jest.setTimeout(120_000);

const fixtures = nomadFixtures();
const { admin } = fixtures;
let portal;
let id;
const isRegistered = async () =>
  (await admin.send('GET', `/v1/volume/csi/${id}?namespace=team-a`)).status ===
  200;
beforeEach(async () => {
  portal = await startPortal(fixtures);
  id = unique('doomed');
});

describe('deleting a volume', () => {
  it('keeps the disk by default, and needs the id again', async () => {
    await portal.create({ id });
    await expect(
      portal.remove({ id, confirm: id.toUpperCase() }),
    ).rejects.toMatchObject(refused(400, 'confirm'));
    await portal.remove({ id, destroy: true }, { dryRun: true });
    expect(await isRegistered()).toBe(true);

    expect([
      (await portal.remove({ id })).changed,
      (await portal.remove({ id })).changed,
    ]).toEqual([true, false]);
    expect(await isRegistered()).toBe(false);
    await expect(portal.remove({ id, destroy: true })).rejects.toMatchObject(
      refused(409, 'still lists its disk'),
    );
    expect(disksNamed(id)).toHaveLength(1);
    await expect(portal.remove({ id: 'never-was' })).rejects.toMatchObject({
      statusCode: 404,
    });
  });

  it('destroys only with the permission, and verifies it, also after being cut off', async () => {
    await portal.create({ id });
    const policy = mockServices.permissions.mock({
      authorizeConditional: async ([{ permission }]) => [
        {
          result: permission.name === 'berth.volume.destroy' ? 'DENY' : 'ALLOW',
        },
      ],
    });
    const strict = await startPortal(fixtures, {
      file: portal.file,
      features: [policy.factory],
    });
    await expect(strict.remove({ id, destroy: true })).rejects.toMatchObject(
      refused(403, 'berth.volume.destroy'),
    );
    expect(disksNamed(id)).toHaveLength(1);

    const cut = await startPortal(fixtures, {
      file: portal.file,
      cluster: await cuttingProxy(fixtures, 'after'),
    });
    await expect(cut.remove({ id, destroy: true })).rejects.toMatchObject({
      statusCode: 503,
    });
    expect((await portal.remove({ id, destroy: true })).checks).toMatchObject([
      { status: 'passed', message: expect.stringContaining('is gone') },
    ]);
    expect(disksNamed(id)).toEqual([]);
  });

  it('leaves a disk that Berth did not make to an admin', async () => {
    const { externalId } = await fixtures.createVolume(id);
    await expect(portal.remove({ id, destroy: true })).rejects.toMatchObject(
      refused(403, 'only an admin'),
    );
    expect(cloud.read().volumes).toHaveProperty(externalId);
    await portal.remove({ id, destroy: true }, { as: 'operator' });
    expect(cloud.read().volumes).not.toHaveProperty(externalId);
  });

  itAsRoot(
    'refuses a volume in use, though the storage would not, and one that a stopped job names',
    async () => {
      await portal.create({ id });
      const job = await portal.mount(id);
      writeFileSync(`${cloud.file}.lax`, '');
      fixtures.afterTest(() => rmSync(`${cloud.file}.lax`));
      await expect(portal.remove({ id, destroy: true })).rejects.toMatchObject(
        refused(409, 'in use by an allocation'),
      );

      await admin.request('DELETE', `/v1/job/${job}?namespace=team-a`);
      await eventually(() => portal.remove({ id }, { dryRun: true }), 60_000);
      await expect(portal.remove({ id, destroy: true })).rejects.toMatchObject(
        refused(409, `a volume of ${job}`),
      );
      expect(disksNamed(id)).toHaveLength(1);
    },
  );

  it('refuses a volume that a job waits for', async () => {
    await expect(
      portal.remove({ id: 'invoices-data' }, { dryRun: true }),
    ).rejects.toMatchObject(refused(409, 'a volume of invoices'));
  });

  it('does not destroy while another cluster, which may have the disk, cannot be read', async () => {
    await portal.create({ id });
    const others = [
      {
        name: 'other',
        address: readConnection().nomad.address,
        token: 'revoked',
      },
    ];
    const blind = await startPortal(fixtures, { file: portal.file, others });
    await expect(blind.remove({ id, destroy: true })).rejects.toMatchObject(
      refused(409, 'cannot read the volumes of'),
    );
    expect(disksNamed(id)).toHaveLength(1);
  });

  it('gives up a create that was cut short, and so frees its id', async () => {
    const cut = await startPortal(fixtures, {
      file: portal.file,
      cluster: await cuttingProxy(fixtures, 'before'),
    });
    await expect(cut.create({ id })).rejects.toMatchObject({ statusCode: 503 });
    await expect(
      portal.remove({ id }, { as: 'visitor' }),
    ).rejects.toMatchObject({ statusCode: 403 });
    expect((await portal.remove({ id })).checks).toMatchObject([
      { message: expect.stringContaining(`is named ${id}-`) },
    ]);
    expect(await portal.create({ id, size: '2Gi' })).toMatchObject({
      changed: true,
    });
  });

  it('refuses a volume that shares its disk', async () => {
    await portal.create({ id });
    await fixtures.registerVolume('alias', {
      Namespace: 'team-b',
      ExternalID: disksNamed(id)[0].id,
    });
    await expect(portal.remove({ id, destroy: true })).rejects.toMatchObject(
      refused(409, 'shares its disk with a volume of another namespace'),
    );
    expect(disksNamed(id)).toHaveLength(1);
  });

  it('refuses to delete or create behind a plugin that spans clouds', async () => {
    const plugin = unique('both');
    const run = async datacenter => {
      const job = await runCsiPlugin(admin, readConnection().runDir, {
        plugin,
        datacenter,
        job: `${plugin}-${datacenter}`,
      });
      fixtures.afterTest(() =>
        admin.send('DELETE', `/v1/job/${job}?namespace=platform&purge=true`),
      );
    };
    await run('prod1');
    await portal.create({ id, plugin });
    await run('prod4');
    await eventually(() =>
      expect(
        portal.remove({ id, destroy: true }, { dryRun: true }),
      ).rejects.toMatchObject(refused(409, 'several clouds')),
    );
    await expect(
      portal.create({ id: unique('more'), plugin }),
    ).rejects.toMatchObject(refused(409, 'whichever cloud'));
    expect(disksNamed(id)).toHaveLength(1);
  });
});
