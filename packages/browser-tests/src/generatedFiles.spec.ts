import { expect } from '@playwright/test';
import { readFile } from 'node:fs/promises';
import { expectAccessible } from './fixtures/expectAccessible';
import { test } from './fixtures/test';

test.use({ permissions: ['clipboard-read', 'clipboard-write'] });

test('generated files are copied, downloaded and archived, and their instructions read as a page', async ({
  page,
  portal,
}) => {
  const card = portal.card('Your files');
  async function download(button: ReturnType<typeof page.locator>) {
    const [file] = await Promise.all([
      page.waitForEvent('download'),
      button.click(),
    ]);
    const text = await readFile(await file.path(), 'latin1');
    return { name: file.suggestedFilename(), text };
  }
  await portal.signIn('Operator');
  await portal.runTemplate('tap-workload-type', [{}]);

  const readme = card.getByRole('region', { name: /README.md$/ });
  await expect(readme.getByRole('heading', { level: 1 })).toBeVisible();
  await expectAccessible(page, 'Your files');

  const file = card.getByRole('region', { name: /\.yaml$/ }).first();
  const path = (await file.getAttribute('aria-label'))!;
  const saved = await download(file.getByRole('button', { name: 'Download' }));
  expect(saved.name).toBe(path.split('/').at(-1));
  await file.getByRole('button', { name: 'Copy' }).click();
  expect(await page.evaluate('navigator.clipboard.readText()')).toBe(
    saved.text,
  );

  const archive = await download(card.getByRole('button', { name: /zip/ }));
  expect(archive.text).toMatch(/^PK/);
  expect(archive.text).toContain(path);
});
