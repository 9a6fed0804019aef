import { expect } from '@playwright/test';
import { seriousViolations } from './fixtures/seriousViolations';
import { test } from './fixtures/test';

test('axe finds nothing serious on the storage pages, light or dark', async ({
  page,
  portal,
}) => {
  const check = async (text: string, ...regions: string[]) => {
    await expect(portal.card(regions[0])).toContainText(text);
    for (const colorScheme of ['dark', 'light'] as const) {
      await page.emulateMedia({ colorScheme });
      await expect(page.locator('body')).toHaveAttribute(
        'data-theme-mode',
        colorScheme,
      );
      // Half-way through a transition, colours are neither theme's.
      await page.waitForFunction(
        'document.getAnimations().every(animation => !(animation instanceof CSSTransition))',
      );
      expect
        .soft(
          await seriousViolations(page, regions),
          `${page.url()} in ${colorScheme}`,
        )
        .toEqual([]);
    }
  };

  await portal.signIn('Operator');
  await portal.openStorage();
  await expect(portal.card('Capacity by owner').locator('svg')).toBeVisible();
  await check(
    'invoices-data',
    'Volumes',
    'Totals',
    'Capacity by owner',
    'Clusters',
  );

  for (const [volume, text] of [
    ['invoices-data', 'Critical'],
    ['product-photos', 'Warning'],
    ['invoices-preview-cache', 'Nomad cannot see'],
    ['log-archive', 'No known problems'],
    ['orders-data', 'Snapshots'],
  ]) {
    await portal.openStorage();
    await portal.listed(volume).click();
    await check(text, 'Volume');
  }

  await page.goto('/catalog/default/component/orders-db');
  await check('orders-replica', 'Storage');
  await portal.openStorageTab();
  await check('orders-replica', 'Volumes');

  await page.goto(
    '/catalog/default/group/team-a/storage?search=nothing-has-this-name',
  );
  await check('No volumes match', 'Volumes', 'Totals');
});
