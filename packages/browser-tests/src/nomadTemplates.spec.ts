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
  const card = portal.card('Volume');
  const openVolume = () => page.getByText('Open the volume').click();
  const follow = (name: string) =>
    card.getByRole('link', { name, exact: true }).click();
  await portal.signIn('Developer');

  await portal.runTemplate('nomad-volume', [
    { Namespace: 'team-a', Id: id, Owner: 'Team A', Size: '2 GiB' },
    { Plugin: 'cinder-prod1' },
  ]);
  await openVolume();
  expect(disk()?.sizeBytes).toBe(2 * GIB);

  await follow('Take a snapshot');
  await portal.form.run([{ Name: id }]);
  await openVolume();
  expect(snapshots()).toMatchObject([{ volumeId: disk()?.id }]);

  await follow('Expand');
  await portal.form.run([{ 'New size': '3Gi' }, {}]);
  await openVolume();
  await expect(card).toContainText('3 GiB');

  await follow('Delete');
  await portal.form.run([{ 'The id again': id }]);
  await expect(page.getByText('Removed', { exact: true })).toBeVisible();
  expect((await nomadClient().send('GET', path)).status).toBe(404);
  expect(disk()?.sizeBytes).toBe(3 * GIB);
});
