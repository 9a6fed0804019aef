import { Cloud, nomadClient, readConnection } from '@berth/sandbox';
import { expect } from '@playwright/test';
import { test } from './fixtures/test';
import { uniqueName } from './fixtures/uniqueName';

const GIB = 2 ** 30;
const id = uniqueName('scratch');
const path = `/v1/volume/csi/${id}?namespace=team-a`;
const cloud = () => new Cloud(readConnection().nomad.clouds['cinder-prod1']);
const disk = () =>
  Object.values(cloud().read().volumes).find(({ name }) => name.includes(id));
const snapshots = () =>
  Object.values(cloud().read().snapshots).filter(({ name }) =>
    name.includes(id),
  );

test.afterEach(async () => {
  await nomadClient().send('DELETE', path);
  const left = [disk(), ...snapshots()];
  cloud().update(state => {
    for (const each of left.filter(item => item !== undefined)) {
      delete state.volumes[each.id];
      delete state.snapshots[each.id];
    }
  });
});

test('a Nomad volume is created, snapshotted, expanded and deleted, and its disk kept', async ({
  page,
  portal,
}) => {
  const place = { Cluster: 'demo-nomad', Namespace: 'team-a' };
  const volume = { ...place, Volume: id };
  const result = (name: string) => page.getByText(name, { exact: true });
  await portal.signIn('Developer');

  await portal.runTemplate('nomad-volume', [
    { ...place, Id: id, Owner: 'Team A', Size: '2 GiB' },
    { Plugin: 'cinder-prod1' },
  ]);
  await page.getByText('Open the volume').click();
  await expect(portal.card('Volume')).toContainText('2 GiB');
  expect(disk()?.sizeBytes).toBe(2 * GIB);

  await portal.runTemplate('snapshot-nomad-volume', [{ ...volume, Name: id }]);
  await expect(result('Snapshot taken')).toBeVisible();
  expect(snapshots()).toMatchObject([{ volumeId: disk()?.id }]);

  await portal.runTemplate('expand-nomad-volume', [
    { ...volume, 'New size': '3Gi' },
    {},
  ]);
  await expect(result('Expanded')).toBeVisible();

  await portal.runTemplate('delete-nomad-volume', [
    { ...volume, 'The id again': id },
  ]);
  await expect(result('Removed')).toBeVisible();
  expect((await nomadClient().send('GET', path)).status).toBe(404);
  expect(disk()?.sizeBytes).toBe(3 * GIB);
});
