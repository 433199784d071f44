import { describe, expect, onTestFinished, test } from 'vitest';
import { waitFor } from '../../scripts/rigs/wait-for.ts';
import { LOCAL_FOLDER } from '../rigs/thunderbird.ts';
import { testEitherPackage } from './either-package.ts';
import { shareScene } from './shared-scene.ts';

const scene = shareScene('full');

describe('the message list', () => {
  const shownScores = () =>
    scene.thunderbird.chrome<Record<string, number>>(`return Object.fromEntries(
      [...pane.threadTree.querySelectorAll('tbody [title^="Junco:"]')].map((score) =>
        [pane.gDBView.getMsgHdrAt(score.closest('tr').index).mime2DecodedSubject, Number(score.innerText)]))`);

  test('cards show the score', async () => {
    const { subject, raw } = scene.mail.recent.doubtful[0]!;
    const score = await scene.scoreOf(raw);
    await scene.thunderbird.openFolder('INBOX');
    await waitFor(async () => expect(await shownScores()).toMatchObject({ [subject]: score }));
  });

  test('the table has a score column that sorts', async () => {
    const { thunderbird } = scene;
    await thunderbird.openFolder('INBOX');
    await thunderbird.chrome(`Services.prefs.setIntPref('mail.threadpane.listview', 1)`);
    onTestFinished(() => thunderbird.chrome<void>(`Services.prefs.clearUserPref('mail.threadpane.listview')`));
    const sortedByClick = async (compare: (a: number, b: number) => number) => {
      await waitFor(() => thunderbird.sortBy('Junco'));
      await waitFor(async () => {
        const scores = Object.values(await shownScores());
        expect(scores).toHaveLength(await thunderbird.chrome('return pane.gDBView.rowCount'));
        expect(new Set(scores).size).toBeGreaterThan(2);
        expect(scores).toEqual(scores.toSorted(compare));
      });
    };
    await sortedByClick((a, b) => a - b);
    await sortedByClick((a, b) => b - a);
  });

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

testEitherPackage(scene);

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
