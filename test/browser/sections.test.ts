import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { accessibilityFaults, startChromium, tabTo, watchRequests } from '../rigs/chromium.ts';
import { ham, many, spam } from '../rigs/messages.ts';
import { forThisTest, setSceneWithAccount } from '../rigs/scene.ts';

/** Axe is slow, so it sees each colour scheme once: one narrow and one wide. */
const LOOKS = [
  { width: 320, colorScheme: 'light', axe: true },
  { width: 320, colorScheme: 'dark', axe: false },
  { width: 800, colorScheme: 'light', axe: false },
  { width: 1280, colorScheme: 'dark', axe: true },
  { width: 1280, colorScheme: 'light', axe: false },
] as const;
const MARKUP = '<img src=x onerror=alert(1)> $1';

/** Controls that their card cuts off, and mail's text that has too little room to be read. */
function layoutFaults(page: Page): Promise<string[]> {
  return page.evaluate(() => {
    const shown = (selector: string) =>
      [...document.querySelectorAll(selector)].filter((part) => part.checkVisibility());
    const right = (part: Element) => part.getBoundingClientRect().right;
    return [
      ...shown('.card :is(button, input, select)').filter(
        (control) => right(control) > right(control.closest('.card')!),
      ),
      ...shown('.line').filter((line) => line.scrollWidth > line.clientWidth && line.clientWidth < 100),
    ].map(({ outerHTML }) => outerHTML);
  });
}

/** Tabs once through the section, and gives the controls that were passed over or showed no focus. */
async function keyboardFaults(page: Page): Promise<string[]> {
  const controls = await page.evaluateHandle(
    () =>
      new Set(
        [
          ...document.querySelectorAll<HTMLElement>('main :is(a[href], button, input, select, textarea, summary)'),
        ].filter(
          // A negative tabindex or a radio button is reached with the arrow keys.
          (control) =>
            control.checkVisibility() && control.tabIndex >= 0 && !control.matches(':disabled, [type=radio]'),
        ),
      ),
  );
  await controls.evaluate((left) =>
    document.addEventListener('focusin', ({ target }) => {
      if (getComputedStyle(target as Element).outlineStyle !== 'none') left.delete(target as HTMLElement);
    }),
  );
  for (let presses = 0; presses < 200 && (await controls.evaluate((left) => left.size)); presses++) {
    await page.keyboard.press('Tab');
  }
  return controls.evaluate((left) =>
    [...left].filter((control) => control.isConnected).map(({ outerHTML }) => outerHTML),
  );
}

test('every section works by keyboard and passes axe, from phone width up, in light and dark', async () => {
  const [{ junco, person }, browser] = await Promise.all([setSceneWithAccount(), startChromium().then(forThisTest)]);
  const caught = spam({ subject: `${MARKUP} ${'jackpot'.repeat(20)}` });
  await person.deliver([...many(3, ham), ...many(2, spam), caught]);
  await person.deliver([ham()], 'Junk');
  await junco.start();
  await person.sees(caught, 'Junk');
  await junco.run('whitelist', 'add', 'a.rather.long.address.of.a.friend@correspondence.example.org');

  const page = await browser.newPage();
  const errors: string[] = [];
  page.on('pageerror', (error) => errors.push(String(error)));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  const settled = watchRequests(page);
  await page.goto((await junco.run('dashboard', '--no-open')).trim());
  await page.locator('nav').waitFor();
  const hashes = await page.locator('nav a').evaluateAll((links) => links.map((link) => link.getAttribute('href')!));
  expect(hashes.length).toBeGreaterThan(4);

  let allText = '';
  for (const hash of hashes) {
    await tabTo(page, `nav a[href="${hash}"]`);
    await page.keyboard.press('Enter');
    await page.locator(`nav a[href="${hash}"][aria-current]`).waitFor();
    await settled();
    for (const { width, colorScheme, axe } of LOOKS) {
      const look = `${hash.slice(1)}-${width}-${colorScheme}`;
      await page.setViewportSize({ width, height: 800 });
      await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
      const folder = process.env.JUNCO_SCREENSHOTS;
      if (folder) await page.screenshot({ path: join(folder, `${look}.png`), fullPage: true });
      expect.soft(await page.evaluate(() => document.documentElement.scrollWidth), look).toBeLessThanOrEqual(width);
      expect.soft(await layoutFaults(page), look).toEqual([]);
      if (axe) expect.soft(await accessibilityFaults(page), look).toEqual([]);
    }
    expect.soft(await page.getByRole('alert').allInnerTexts(), hash).toEqual([]);
    expect.soft(await keyboardFaults(page), hash).toEqual([]);
    allText += await page.locator('main').innerText();
  }
  expect(allText).toContain(MARKUP);
  expect(allText, 'a text is missing, and its key is shown').not.toMatch(/\b(dash|ui)[A-Z]\w+/);
  expect(allText).not.toMatch(/Thunderbird’s own spam filter|my address books|whitelist|\$9/i);
  expect(errors).toEqual([]);
});
