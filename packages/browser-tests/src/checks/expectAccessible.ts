import { expect, Page } from '@playwright/test';
import { seriousViolations } from '../fixtures/seriousViolations';

/**
 * Expects axe to find nothing serious in a card, dark or light. A change of
 * theme mounts the page anew, so `prepare` runs after each.
 */
export async function expectAccessible(
  page: Page,
  region: string,
  prepare?: () => Promise<void>,
) {
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme });
    await expect(page.locator('body')).toHaveAttribute(
      'data-theme-mode',
      colorScheme,
    );
    await expect(
      page.getByRole('region', { name: region, exact: true }),
    ).toBeVisible();
    await prepare?.();
    // Half-way through a transition, colours are neither theme's.
    await page.waitForFunction(
      'document.getAnimations().every(animation => !(animation instanceof CSSTransition))',
    );
    expect
      .soft(
        await seriousViolations(page, [region]),
        `${page.url()} in ${colorScheme}`,
      )
      .toEqual([]);
  }
}
