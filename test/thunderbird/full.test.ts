import { describe, expect, test } from 'vitest';
import { LOCAL_FOLDER } from '../rigs/thunderbird.ts';
import { testEitherPackage } from './either-package.ts';
import { testLayout } from './layout.ts';
import { testFilterPause, testSpamMark, testSpamMarkTaughtElsewhere } from './own-filter.ts';
import { testScores } from './scores.ts';
import { shareScene } from './shared-scene.ts';
import { testWelcome } from './welcome.ts';

const scene = shareScene('full');

describe('the message list', () => {
  testScores(scene);

  test('J teaches spam, and Shift+J ham', async () => {
    // Unlike the other tests' mail, which the agent would move once it had learned this as spam.
    const { subject } = scene.mail.recent.ham.at(-1)!;
    await scene.show('INBOX', subject);
    await scene.thunderbird.press('j');
    expect(await scene.lessonOn(subject)).toMatchObject({ label: 'spam', origin: 'button' });

    const kept = scene.write('spam', 'A prize that was real');
    await scene.thunderbird.keepLocally(kept.raw);
    await scene.show(LOCAL_FOLDER, kept.subject);
    await scene.thunderbird.press('J');
    expect(await scene.lessonOn(kept.subject)).toMatchObject({ label: 'ham', origin: 'button' });
  });
});

describe('the window', () => testLayout(scene));

testEitherPackage(scene);

describe('Thunderbird’s own filter', () => {
  testFilterPause(scene);
  testSpamMark(scene);
  testSpamMarkTaughtElsewhere(scene);
});

test('the dashboard offers to turn off Thunderbird’s filter only where Junco filters', async () => {
  await scene.thunderbird.chrome(`const account = MailServices.accounts.createAccount();
    const server = MailServices.accounts.createIncomingServer('other@example.org', '127.0.0.1', 'pop3');
    server.prettyName = 'Elsewhere';
    account.incomingServer = server;
    for (const each of MailServices.accounts.allServers) {
      each.setIntValue('spamLevel', 100);
      each.spamSettings.initialize(each);
    }`);
  const dashboard = await scene.thunderbird.openDashboard();
  await dashboard.click('link', 'Accounts');
  await dashboard.read('heading', 'Accounts', 'true');
  await dashboard.click('link', 'Overview');
  await dashboard.shows(/It is on for .?reader@example\.org/);
  expect(await dashboard.run('return document.body.innerText')).not.toContain('Elsewhere');
});

// Last, because it stops the agent.
testWelcome(scene);
