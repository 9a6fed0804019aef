import { kubectl } from '@berth/sandbox';
import { expect } from '@playwright/test';
import { test } from './fixtures/test';

// A workload is tied to the component of its name. This one has no workload in the seed.
const NAME = 'image-resizer';
const CLAIM = `${NAME}-volumes`;
const IMAGE = 'registry.example.com/shop/image-resizer:1.4';

const inTeamA = (...args: string[]) => kubectl([...args, '--namespace=team-a']);
const read = async (object: string) =>
  JSON.parse(await inTeamA('get', object, '--output=json'));

async function removeWorkload() {
  for (const kind of ['workload', 'deployment', 'service']) {
    await inTeamA('delete', kind, NAME, '--ignore-not-found');
  }
  await inTeamA('delete', 'pvc', CLAIM, '--ignore-not-found');
}

test.beforeEach(removeWorkload);
test.afterEach(removeWorkload);

test("a new workload's claim is on its component's Storage tab, and grows from there", async ({
  page,
  portal,
}) => {
  await portal.signIn('Developer');
  await portal.runTemplate('server-with-volumes', [
    { Name: NAME, Owner: 'Team A', Cluster: 'demo-k8s', Namespace: 'team-a' },
    { Image: IMAGE },
    { 'Mount path': '/uploads', Size: '2 GiB' },
  ]);
  await expect(page.getByText('Running', { exact: true })).toBeVisible();
  expect(await read(`workload/${NAME}`)).toMatchObject({
    metadata: {
      labels: { 'apps.tanzu.vmware.com/workload-type': 'server-with-volumes' },
    },
    spec: {
      image: IMAGE,
      params: [
        { name: 'pvSize', value: '2Gi' },
        {
          name: 'volumes',
          value: {
            volumeMounts: [{ mountPath: '/uploads' }],
            volumes: [{ persistentVolumeClaim: { claimName: CLAIM } }],
          },
        },
      ],
    },
  });

  await page.getByText('Open the server').click();
  await expect(page.getByText(`Workload ${NAME} in demo-k8s`)).toBeVisible();

  await page.goto(`/catalog/default/component/${NAME}`);
  await portal.openStorageTab();
  await portal.listed(CLAIM).click();
  await portal.card('Volume').getByRole('link', { name: 'Expand' }).click();

  await expect(portal.form.field('Claim')).toContainText(CLAIM);
  await expect(page.getByText('Present size: 2 GiB')).toBeVisible();
  await portal.form.run([{ 'New size': '3Gi' }]);
  await page.getByText('Open the claim').click();

  await expect(portal.card('Volume')).toContainText('3 GiB');
  const capacity = async () => (await read(`pvc/${CLAIM}`)).status.capacity;
  await expect.poll(capacity).toEqual({ storage: '3Gi' });
});
