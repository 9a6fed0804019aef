import { ApiClient, Cloud, nomadClient, readConnection } from '@berth/sandbox';
import { expect, Page } from '@playwright/test';
import { test } from 'browser-tests/src/fixtures/test';
import { uniqueName } from 'browser-tests/src/fixtures/uniqueName';

// A generated app is far larger than the demo, and has just started.
test.describe.configure({ timeout: 360_000 });

async function catalogTitles(filter: string) {
  const address = readConnection().portal;
  const { backstageIdentity } = await new ApiClient({ address }).request<{
    backstageIdentity: { token: string };
  }>('GET', '/api/auth/guest/refresh');
  const entities = await new ApiClient({
    address,
    token: backstageIdentity.token,
  }).request<Array<{ metadata: { name: string; title?: string } }>>(
    'GET',
    `/api/catalog/entities?filter=${filter}`,
  );
  return entities.map(({ metadata }) => metadata.title ?? metadata.name);
}

function expectInCatalog(filter: string, title: string) {
  return expect(async () => {
    expect(await catalogTitles(filter)).toContain(title);
  }).toPass({ timeout: 120_000 });
}

async function signIn(page: Page) {
  await expectInCatalog('kind=group', 'guests');
  await page.goto('/');
  await page.getByRole('button', { name: 'Enter' }).click();
  await expect(
    page.getByRole('navigation', { name: 'sidebar nav' }),
  ).toBeAttached();
}

async function photograph(page: Page, name: string) {
  await page.screenshot({ path: test.info().outputPath(`${name}.png`) });
}

test('volumes and claims appear in the catalog', async () => {
  await expectInCatalog('spec.type=nomad-csi-volume', 'orders-data');
  await expectInCatalog('spec.type=kubernetes-volume-claim', 'orders-replica');
});

for (const colorScheme of ['light', 'dark'] as const) {
  test(`the Storage page leads to a volume's card, ${colorScheme}`, async ({
    page,
    portal,
  }) => {
    await page.emulateMedia({ colorScheme });
    await signIn(page);
    await portal.openStorage();
    await expect(portal.listed('invoices-data')).toBeVisible();
    await photograph(page, 'storage-page');

    await portal.listed('invoices-data').click();
    const card = portal.card('Volume');
    await expect(card).toContainText('No node can mount invoices-data');
    await card.scrollIntoViewIfNeeded();
    await photograph(page, 'card');
  });
}

test("a component's Storage tab has its volume and its claim", async ({
  page,
  portal,
}) => {
  await expectInCatalog('kind=component', 'orders-db');
  await signIn(page);
  await page.goto('/catalog/default/component/orders-db');
  await portal.openStorageTab();
  await expect(page).toHaveURL(/orders-db\/storage$/);
  await expect(
    page.getByRole('link', { name: 'orders-replica' }).first(),
  ).toBeVisible({ timeout: 90_000 });
  await expect(
    page.getByRole('link', { name: 'orders-data' }).first(),
  ).toBeVisible();
  await photograph(page, 'storage-tab');
});

test("a shipped template's form creates a volume that the guest's group owns", async ({
  page,
  portal,
}) => {
  const id = uniqueName('installed');
  await signIn(page);
  await portal.openTemplate('nomad-volume');
  await portal.form.set('Namespace', 'team-a');
  // A field that the app does not know would be shown as plain text.
  await expect(portal.form.field('Namespace')).toHaveAttribute(
    'aria-haspopup',
    'listbox',
  );
  await photograph(page, 'form');
  await portal.form.run([
    { Id: id, Owner: 'guests', Size: '2 GiB' },
    { Plugin: 'cinder-prod1' },
    {},
  ]);
  await page.getByText('Open the volume').click();
  await expect(portal.card('Volume')).toContainText('2 GiB');

  const volume = await nomadClient().request<{ ExternalID: string }>(
    'GET',
    `/v1/volume/csi/${id}?namespace=team-a`,
  );
  const cloud = new Cloud(readConnection().nomad.clouds['cinder-prod1']);
  expect(cloud.read().volumes[volume.ExternalID].sizeBytes).toBe(2 * 2 ** 30);
  await expectInCatalog('relations.ownedBy=group:default/guests', id);
});
