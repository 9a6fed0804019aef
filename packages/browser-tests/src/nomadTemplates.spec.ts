import { randomUUID } from 'node:crypto';
import { Cloud, nomadClient, readConnection, waitFor } from '@berth/sandbox';
import { expect } from '@playwright/test';
import { test } from './fixtures/test';
import { uniqueName } from './fixtures/uniqueName';

const GIB = 2 ** 30;
const id = uniqueName('scratch');
const path = `/v1/volume/csi/${id}?namespace=team-a`;
const jobPath = `/v1/job/${id}?namespace=team-a`;
const cloud = () => new Cloud(readConnection().nomad.clouds['cinder-prod1']);
const disk = () =>
  Object.values(cloud().read().volumes).find(({ name }) => name.includes(id));
const snapshots = () =>
  Object.values(cloud().read().snapshots).filter(({ name }) =>
    name.includes(id),
  );

test.afterEach(async () => {
  const nomad = nomadClient();
  await nomad.send('DELETE', `${jobPath}&purge=true`);
  await waitFor('the volume to be released', async () => {
    await nomad.send('DELETE', path);
    return (await nomad.send('GET', path)).status === 404;
  });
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
    { Plugin: 'cinder-prod1', Class: 'ssd', 'Mount flags': ['noatime'] },
  ]);
  await openVolume();
  expect(disk()).toMatchObject({ sizeBytes: 2 * GIB, type: 'ssd' });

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

test('a disk is registered from a pasted spec, and a service runs on it', async ({
  page,
  portal,
}) => {
  test.skip(
    !readConnection().nomad.canClaim,
    'Without root, Nomad cannot mount a CSI volume',
  );
  const externalId = randomUUID();
  cloud().update(({ volumes }) => {
    volumes[externalId] = {
      id: externalId,
      name: id,
      sizeBytes: GIB,
      attachedTo: [],
    };
  });
  const spec = `# Made by hand
    type        = "csi"
    id          = "${id}"
    plugin_id   = "cinder-prod1"
    external_id = "${externalId}"
    capability { access_mode = "single-node-writer" attachment_mode = "file-system" }`;
  await portal.signIn('Developer');
  await portal.runTemplate('register-nomad-volume', [
    { Namespace: 'team-a', Owner: 'Team A' },
    { 'Volume spec': spec },
  ]);
  await page.getByText('Open the volume').click();

  await portal
    .card('Volume')
    .getByRole('link', { name: /^Mount/ })
    .click();
  await portal.form.run([
    {
      Name: id,
      Driver: 'Exec',
      Command: '/bin/sh',
      Arguments: '-c\ntrap exit TERM; /bin/sleep infinity & wait',
    },
    { 'Mount path': '/data' },
    {},
  ]);
  await page.getByText('Open its volume').click();
  await expect(portal.card('Volume')).toContainText(/running/i);
  expect(disk()?.attachedTo).toEqual(['server-prod1']);
});

test('a host volume is created with the plugin that Nomad has built in', async ({
  page,
  portal,
}) => {
  await portal.signIn('Developer');
  await portal.runTemplate('nomad-volume', [
    { Namespace: 'team-a', Id: id, Owner: 'Team A', Size: '1Gi' },
    { 'File system': 'xfs', Type: 'A folder' },
  ]);
  await page.getByText('Open the volume').click();
  await expect(portal.card('Volume')).toContainText('Dynamic');

  const nomad = nomadClient();
  const volumes = await nomad.request<Array<{ ID: string; Name: string }>>(
    'GET',
    '/v1/volumes?type=host&namespace=team-a',
  );
  const { ID } = volumes.find(({ Name }) => Name === id)!;
  await nomad.request('DELETE', `/v1/volume/host/${ID}?namespace=team-a`);
});
