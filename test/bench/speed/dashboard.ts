import { startChromium } from '../../rigs/chromium.ts';
import { counted, inMailRoom, type MailRoom } from './mail-room.ts';
import { percentile, type Row } from './row.ts';
import { MANY_LESSONS, openUsedJunco } from './used-home.ts';

const PAGES = ['review', 'history', 'senders', 'accounts', 'tuning', 'overview'];
const ROUNDS = 3;

/** Runs in the page. Milliseconds from choosing a section to the frame after its last change. */
async function timeSection(name: string): Promise<number> {
  const began = performance.now();
  let drawn = began;
  const observer = new MutationObserver(() =>
    requestAnimationFrame(() => setTimeout(() => (drawn = performance.now()))),
  );
  observer.observe(document.body, { subtree: true, childList: true });
  location.hash = name;
  await new Promise((resolve) => setTimeout(resolve, 1200));
  observer.disconnect();
  return drawn - began;
}

async function dashboard({ junco, dovecot, keep }: MailRoom): Promise<Row[]> {
  await junco.addAccount(dovecot.logins[0]);
  await junco.start();
  const page = await keep(await startChromium()).newPage();
  await page.goto(/http\S+/.exec(await junco.run('dashboard', '--no-open'))![0]);
  await page.waitForSelector('main .card');
  await page.waitForTimeout(2000);
  const times = PAGES.map((): number[] => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, name] of PAGES.entries()) times[index].push(await page.evaluate(timeSection, name));
  }
  return PAGES.map((name, index) => ({
    what: `The page ${name}, with 20,000 lessons and full history`,
    measured: `median ${counted(percentile(times[index], 0.5))} ms`,
    target: '200 ms',
  }));
}

export default (): Promise<Row[]> => inMailRoom(dashboard, { openHome: () => openUsedJunco(MANY_LESSONS) });
