import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import axe from 'axe-core';
import { type Browser, chromium, type Page } from 'playwright-core';

export function startChromium(): Promise<Browser> {
  const executablePath = (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((folder) => ['chromium', 'chromium-browser'].map((name) => join(folder, name)))
    .find((path) => existsSync(path));
  if (!executablePath) throw new Error('Chromium is not on the PATH; "npm test" installs it.');
  // Playwright turns off background networking, and the rule keeps whatever is left on loopback.
  const resolver = '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost';
  return chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic', resolver] });
}

/** What axe-core finds against WCAG 2.2 AA and its own best practices, a line an element. */
export async function accessibilityFaults(page: Page): Promise<string[]> {
  if (!(await page.evaluate('"axe" in window'))) await page.evaluate(axe.source);
  const tags = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa', 'best-practice'];
  const options = JSON.stringify({ runOnly: tags, resultTypes: ['violations'], preload: false });
  const { violations } = await page.evaluate<axe.AxeResults>(`axe.run(${options})`);
  return violations.flatMap(({ id, nodes }) =>
    nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
  );
}

/** Presses Tab until the element has the focus. */
export async function tabTo(page: Page, selector: string, key = 'Tab'): Promise<void> {
  for (let presses = 0; presses < 200; presses++) {
    if (await page.evaluate((wanted) => document.activeElement?.matches(wanted), selector)) return;
    await page.keyboard.press(key);
  }
  throw new Error(`${key} never reaches ${selector}.`);
}

/** Gives a function that waits until the page has had its answers and drawn them. */
export function watchRequests(page: Page): () => Promise<void> {
  let [started, ended] = [0, 0];
  page.on('request', () => started++);
  page.on('requestfinished', () => ended++).on('requestfailed', () => ended++);
  return async () => {
    for (let quiet = 0; quiet < 3; ) {
      const before = started;
      await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));
      quiet = before === started && started === ended ? quiet + 1 : 0;
    }
  };
}
