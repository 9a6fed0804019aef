import { expect } from '@playwright/test';
import { expectAccessible } from './fixtures/expectAccessible';
import { test } from './fixtures/test';

test("a project's card gives both verdicts, and leads to its pool", async ({
  page,
  portal,
}) => {
  await portal.signIn('Developer');
  await portal.openResource('restricted-project', 'team-a-ml');
  const project = portal.card('Restricted project');
  for (const name of ['Its pods stay on these nodes', 'Others are kept off']) {
    await expect(project.getByRole('group', { name })).toContainText(
      'Enforced',
    );
  }
  await expect(project.getByRole('row', { name: 'special-1' })).toContainText(
    'of 8 cores',
  );
  await expectAccessible(page, 'Restricted project');

  await project.getByRole('link', { name: 'special', exact: true }).click();
  await expect(
    portal.card('Node pool').getByRole('link', { name: 'team-a-ml' }),
  ).toBeVisible();
  await expectAccessible(page, 'Node pool');
});
