import { colord, extend } from 'colord';
import a11y from 'colord/plugins/a11y';
import { expect, onTestFinished, test } from 'vitest';
import { waitFor } from '../../scripts/rigs/wait-for.ts';
import { message } from '../rigs/messages.ts';
import type { SharedScene } from './shared-scene.ts';

extend([a11y]);

const PILLS = `return Object.fromEntries([...pane.threadTree.querySelectorAll('tbody .junco-pill')].map((pill) =>
  [pane.gDBView.getMsgHdrAt(pill.closest('tr').index).mime2DecodedSubject, Number(pill.innerText)]))`;

/** Good mail's too, which the column does not show. */
const SCORES_IN_ORDER = `
  const { ThreadPaneColumns } = ChromeUtils.importESModule('chrome://messenger/content/ThreadPaneColumns.mjs');
  const { handler } = ThreadPaneColumns.getCustomColumns()[0];
  return Array.from({ length: pane.gDBView.rowCount }, (_, row) => parseInt(handler.getCellText(pane.gDBView.getMsgHdrAt(row))));`;

const BUTTON = `
  const button = pane.messageBrowser.contentDocument.querySelector('[id^=junco][id$=messageDisplayAction-toolbarbutton]');
  return { badge: button.getAttribute('badge') ?? '', tooltip: button.getAttribute('tooltiptext') };`;

const UNSURE_ROW_COLOURS = `
  const row = pane.threadTree.querySelector('tr[is=thread-row]:not(.selected):has([data-verdict=unsure])');
  const backgrounds = [];
  for (let element = row; element; element = element.parentElement)
    backgrounds.push(pane.getComputedStyle(element).backgroundColor);
  return [pane.getComputedStyle(row).color, backgrounds.find((colour) => colour.startsWith('rgb('))];`;

export function testScores(scene: SharedScene) {
  const pills = () => scene.thunderbird.chrome<Record<string, number>>(PILLS);
  const button = () => scene.thunderbird.chrome<{ badge: string; tooltip: string }>(BUTTON);

  async function showTable() {
    await scene.thunderbird.openFolder('INBOX');
    await scene.thunderbird.chrome(`Services.prefs.setIntPref('mail.threadpane.listview', 1)`);
    onTestFinished(() => scene.thunderbird.chrome<void>(`Services.prefs.clearUserPref('mail.threadpane.listview')`));
  }

  test('cards show the score of doubtful mail, and neither they nor the badge that of good mail', async () => {
    const [doubtful, good] = [scene.mail.recent.doubtful[0]!, scene.mail.recent.ham[0]!];
    const [high, low] = await Promise.all([scene.scoreOf(doubtful.raw), scene.scoreOf(good.raw)]);
    await scene.show('INBOX', good.subject);
    await waitFor(async () => expect(await pills()).toMatchObject({ [doubtful.subject]: high }));
    await waitFor(async () =>
      expect(await button()).toEqual({ badge: '', tooltip: expect.stringContaining(` ${low} `) }),
    );
    expect(Object.keys(await pills())).not.toContain(good.subject);
  });

  test('the table has a score column that sorts, and is blank for good mail', async () => {
    const { thunderbird } = scene;
    await showTable();
    const sortedByClick = async (compare: (a: number, b: number) => number) => {
      await waitFor(() => thunderbird.sortBy('Junco'));
      await waitFor(async () => {
        const scores = await thunderbird.chrome<number[]>(SCORES_IN_ORDER);
        expect(scores).not.toContain(null);
        expect(new Set(scores).size).toBeGreaterThan(2);
        expect(scores).toEqual(scores.toSorted(compare));
      });
    };
    await sortedByClick((a, b) => a - b);
    await sortedByClick((a, b) => b - a);
    await waitFor(async () => {
      const filled = await thunderbird.chrome<number[]>(
        `return [...pane.threadTree.querySelectorAll('td.juncoscore-column')].filter((cell) => cell.innerText).map((cell) => Number(cell.innerText))`,
      );
      expect(filled).not.toEqual([]);
      expect(filled).toEqual(Object.values(await pills()));
    });
  });

  test('unsure rows can be read in the dark theme and in the light one', async () => {
    await showTable();
    for (const theme of ['dark', 'light'] as const) {
      await scene.thunderbird.setTheme(theme);
      await waitFor(async () => {
        const [text, background] = await scene.thunderbird.chrome<[string, string]>(UNSURE_ROW_COLOURS);
        expect(colord(background).isDark()).toBe(theme === 'dark');
        expect(colord(text).contrast(background)).toBeGreaterThanOrEqual(4.5);
      });
    }
  });

  test('the list, the badge and the panel show one score after Junco has learned more', async () => {
    const { thunderbird, junco } = scene;
    const { subject, raw } = scene.mail.recent.doubtful[1]!;
    await thunderbird.openFolder('Junk');
    const onArrival = await waitFor(async () => (await pills())[subject] ?? false);
    const body = 'Please verify your details at our depot and pay a small fee.';
    await junco.run('learn', 'spam', junco.save([message({ from: 'desk@redelivery.example', subject: 'Fee', body })]));
    const score = await scene.scoreOf(raw);
    expect(score).not.toBe(onArrival);

    await (await scene.show('Junk', subject)).shows(`Spam score ${score} of 100`);
    await waitFor(async () => expect(await button()).toMatchObject({ badge: String(score) }));
    expect(await pills()).toMatchObject({ [subject]: score });

    // The agent's list still has the score of the arrival.
    const other = scene.mail.recent.spam[0]!.subject;
    await (await scene.show('Junk', other)).read('heading', other, 'true');
    await thunderbird.panel.run(`const { junco } = window.wrappedJSObject.messenger;
      await junco.expireScores('listed');
      while ((await junco.wantedScores()).list.length > 0);`);
    await waitFor(async () => expect(await pills()).toMatchObject({ [subject]: score }));
  });
}
