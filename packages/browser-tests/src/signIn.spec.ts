import { expect } from '@playwright/test';
import { test } from './fixtures/test';

test('the chosen user is remembered until they sign out', async ({
  page,
  portal,
}) => {
  await portal.signIn('Operator');
  await page.goto('/settings');
  await expect(
    page.getByRole('link', { name: /platform/i }).first(),
  ).toBeVisible();

  await portal.signOut();
  await page.reload();
  await expect(page.getByRole('button', { name: 'Developer' })).toBeVisible();
});
