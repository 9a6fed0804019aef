import { expect } from '@playwright/test';
import { expectAccessible } from './fixtures/expectAccessible';
import { test } from './fixtures/test';

test("a volume's buttons open its templates prefilled, but for the confirmation", async ({
  page,
  portal,
}) => {
  const { form } = portal;
  const button = (name: string) =>
    portal.card('Volume').getByRole('link', { name, exact: true }).first();

  await portal.signIn('Developer');
  await portal.openStorage();
  await portal.listed('orders-data').click();
  await expect(button('Restore')).toBeVisible();
  await expectAccessible(page, 'Volume');

  await button('Delete').click();
  await expect(form.field('Volume')).toContainText('orders-data');
  await expect(form.field('The id again')).toBeEmpty();
  await page.goBack();

  await button('Restore').click();
  await expect(form.field('Size')).toHaveValue('20Gi');
  await form.set('Id', 'orders-restored');
  await form.press('Next');
  await expect(form.field('Plugin')).toContainText('cinder');
  await expect(form.field('Snapshot')).not.toBeEmpty();
});
