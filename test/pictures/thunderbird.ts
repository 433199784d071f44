import { setTimeout as sleep } from 'node:timers/promises';
import { setThunderbirdScene } from '../rigs/thunderbird-scene.ts';

// Takes the README's picture, of invented mail in real Thunderbird.

const SIZE = [1640, 860] as const;
const SETTLE_MS = 2000;

const [path = 'docs/images/thunderbird.png'] = process.argv.slice(2);
const { thunderbird, mail, show, close } = await setThunderbirdScene({
  preferences: { 'layout.css.devPixelsPerPx': '1.5' },
});
try {
  const { subject } = mail.recent.doubtful[2]!;
  await thunderbird.setTheme('dark');
  await thunderbird.resize(...SIZE);
  const panel = await show('INBOX', subject);
  await panel.read('heading', subject, 'true');
  await thunderbird.chrome('pane.gFolder.markAllMessagesRead(null)');
  await sleep(SETTLE_MS);
  await thunderbird.chrome(`window.document.getElementById('status-bar').hidden = true`);
  await thunderbird.screenshot(path);
  console.log(`Wrote ${path}`);
} finally {
  await close();
}
