import { setTimeout as sleep } from 'node:timers/promises';
import { waitFor } from '../../scripts/rigs/wait-for.ts';
import { ham, many, spam } from '../rigs/messages.ts';
import { setThunderbirdScene, type ThunderbirdScene } from '../rigs/thunderbird-scene.ts';

const SELECTIONS = 40;
const FOLDER_SIZE = 10_000;

/** Notes the time of the first frame after each change of the scored message. */
const WATCH_PANEL = `
  const shown = {};
  new window.MutationObserver(() => {
    const subject = document.querySelector('.score-card h2')?.textContent;
    window.requestAnimationFrame(() => {
      shown[subject] ??= Date.now();
      document.documentElement.dataset.shown = JSON.stringify(shown);
    });
  }).observe(document.body, { subtree: true, childList: true, characterData: true });`;

const SELECT = `
  const subject = pane.gDBView.getMsgHdrAt(args[0]).mime2DecodedSubject;
  const at = Date.now();
  pane.threadTree.selectedIndex = args[0];
  return [subject, at];`;

/** A stall is the gap between two turns of a timer on the thread that draws the window. */
const WATCH_STALLS = `
  let last = window.performance.now();
  window.longestStall = 0;
  window.setInterval(() => {
    const now = window.performance.now();
    window.longestStall = Math.max(window.longestStall, now - last);
    last = now;
  }, 4);`;

const SCROLL = `
  for (let frame = 0; frame < 200; frame++) {
    pane.threadTree.scrollTo({ top: (frame / 200) * pane.threadTree.scrollHeight, behavior: 'instant' });
    await new Promise((resolve) => pane.requestAnimationFrame(resolve));
  }`;

const ROWS_WITHOUT_SCORE = `
  const { ThreadPaneColumns } = ChromeUtils.importESModule('chrome://messenger/content/ThreadPaneColumns.mjs');
  const { handler } = ThreadPaneColumns.getCustomColumns()[0];
  return [...pane.gFolder.messages].filter((header) => handler.getCellText(header) === '').length;`;

const DISABLE_ADD_ON = `
  const { AddonManager } = ChromeUtils.importESModule('resource://gre/modules/AddonManager.sys.mjs');
  await (await AddonManager.getAddonByID(ADD_ON)).disable();`;

const row = (name: string, ms: number) => console.log(`  ${name.padEnd(34)}${ms.toFixed(0).padStart(5)} ms`);

async function timeSelections({ thunderbird }: ThunderbirdScene) {
  await thunderbird.panel.run(WATCH_PANEL);
  const times: number[] = [];
  for (let index = 0; index < SELECTIONS; index++) {
    const [subject, at] = await thunderbird.chrome<[string, number]>(SELECT, index);
    // Asking sooner would compete with what is being timed.
    await sleep(400);
    const shownAt = await waitFor(() =>
      thunderbird.panel.run<number | false>(
        'return JSON.parse(document.documentElement.dataset.shown)[args[0]] ?? false',
        subject,
      ),
    );
    times.push(shownAt - at);
  }
  times.sort((a, b) => a - b);
  console.log(`From selection to the score in the docked panel, over ${SELECTIONS} messages (target 100 ms)`);
  for (const [name, share] of Object.entries({ median: 0.5, '90th percentile': 0.9, slowest: 1 }))
    row(name, times[Math.ceil(share * SELECTIONS) - 1] ?? Number.NaN);
}

async function timeStalls({ thunderbird }: ThunderbirdScene) {
  async function stall(name: string, act: () => Promise<unknown>) {
    await thunderbird.chrome('window.longestStall = 0');
    await act();
    await sleep(1000);
    row(name, await thunderbird.chrome<number>('return window.longestStall'));
  }
  await thunderbird.chrome(WATCH_STALLS);
  console.log(`The longest stall in a folder of ${FOLDER_SIZE.toLocaleString('en')} scored messages`);
  await stall('idle', async () => {});
  await stall('scrolling the cards', () => thunderbird.chrome(SCROLL));
  await thunderbird.chrome(`Services.prefs.setIntPref('mail.threadpane.listview', 1)`);
  await sleep(1000);
  await stall('scrolling the table', () => thunderbird.chrome(SCROLL));
  await stall('sorting by score', () => thunderbird.sortBy('Junco'));
  await stall('sorting by score, reversed', () => thunderbird.sortBy('Junco'));
  await stall('sorting by subject, to compare', () => thunderbird.sortBy('Subject'));
  await thunderbird.chrome(DISABLE_ADD_ON);
  await sleep(1000);
  await stall('scrolling the table without Junco', () => thunderbird.chrome(SCROLL));
}

/** Has the agent score new mail in the inbox, and waits until Thunderbird lists it with its scores. */
async function fillInbox({ dovecot, login, junco, agent, thunderbird }: ThunderbirdScene, count: number) {
  const rows = () => thunderbird.chrome<number>('return pane.gFolder.getTotalMessages(false)');
  await agent.stop();
  dovecot.seed(login, 'INBOX', [...many(count / 2, ham), ...many(count / 2, spam)], { date: new Date() });
  await junco.catchUp();
  await junco.start();
  await thunderbird.openFolder('INBOX');
  await waitFor(async () => {
    const [listed, unscored] = [await rows(), await thunderbird.chrome<number>(ROWS_WITHOUT_SCORE)];
    if (listed >= count && unscored === 0) return;
    throw new Error(`Thunderbird lists ${listed} messages, ${unscored} of them without a score.`);
  }, 300);
}

const scene = await setThunderbirdScene();
try {
  await scene.junco.run('account', 'set', 'Home', '--mode', 'watch');
  await scene.thunderbird.openFolder('Projects');
  await waitFor(() => scene.thunderbird.chrome('return pane.gDBView.rowCount > args[0]', SELECTIONS));
  await timeSelections(scene);
  await fillInbox(scene, FOLDER_SIZE);
  await timeStalls(scene);
} finally {
  await scene.close();
}
