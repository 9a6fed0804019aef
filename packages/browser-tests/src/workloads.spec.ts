import { expect } from '@playwright/test';
import { expectAccessible } from './fixtures/expectAccessible';
import { test } from './fixtures/test';

test("a component's Storage tab leads to the step at which its workload failed", async ({
  page,
  portal,
}) => {
  await portal.signIn('Developer');
  await page.goto('/catalog/default/component/returns-desk/storage');
  await portal
    .card('Workloads')
    .getByRole('link', { name: 'returns-desk', exact: true })
    .click();

  const card = portal.card('Workload');
  await expect(
    card.getByRole('listitem').filter({ hasText: 'image-provider' }).first(),
  ).toContainText(/^Failed.*no buildpack groups/);
  await expect(card.getByRole('row', { name: 'scans' })).toContainText(
    'Not created yet',
  );
  await expectAccessible(page, 'Workload');
});
