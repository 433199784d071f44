import { expect, inject, test } from 'vitest';
import { waitFor } from '../../scripts/rigs/wait-for.ts';
import { startGmail } from '../rigs/gmail.ts';
import { openJunco } from '../rigs/junco.ts';
import { ham, many, READER, spam } from '../rigs/messages.ts';
import { forThisTest, trainedPlus, waitForLessons } from '../rigs/scene.ts';

async function setGmailScene(options?: Parameters<typeof startGmail>[0]) {
  const gmail = forThisTest(await startGmail(options));
  return { gmail, junco: forThisTest(await openJunco(inject('trainedHome'))) };
}

test('a delivery is moved whichever of INBOX and All Mail shows it first, and only a rescue teaches', async () => {
  const { gmail, junco } = await setGmailScene();
  await junco.addAccount(gmail.login);
  const [early, labelled, archived] = [spam(), spam(), ham()];
  gmail.showInAllMailFirst(early);
  const agent = await junco.start();
  gmail.label(archived, '\\Inbox');
  gmail.label(early, '\\Inbox');
  gmail.label(labelled, '\\Inbox', 'Work');
  await waitFor(() => expect([early, labelled].map(gmail.labelsOf)).toEqual([['\\Junk'], ['\\Junk']]));
  gmail.label(archived);
  gmail.label(labelled, '\\Inbox', 'Work', 'Family');
  await waitForLessons(junco, { ham: 1 });
  gmail.label(early, 'Family');
  await waitForLessons(junco, { ham: 2 });

  await agent.stop();
  await junco.catchUp();
  expect(gmail.labelsOf(labelled)).toContain('\\Inbox');
  expect((await junco.history()).filter(({ origin }) => origin === 'drag')).toMatchObject([
    { label: 'ham' },
    { label: 'ham' },
  ]);
});

test.each([
  ['shown', []],
  ['hidden', ['\\All']],
])('with All Mail %s, labels make one lesson, and sent mail, drafts and junk labels none', async (_, hidden) => {
  const { gmail, junco } = await setGmailScene({ labels: ['Work', 'Family', 'Junk E-mail'], hidden });
  const [rescued, refiled, deleted, fresh] = [spam(), spam(), spam(), spam()];
  gmail.label(ham(), '\\Inbox', '\\Important', 'Work', 'Family');
  gmail.label(ham({ from: READER }), '\\Sent', 'Work');
  gmail.label(ham({ from: READER }), '\\Draft');
  gmail.label(spam(), 'Junk E-mail');
  for (const raw of [rescued, refiled, deleted]) gmail.label(raw, '\\Junk');
  await junco.addAccount(gmail.login);
  expect(await junco.lessons()).toEqual(trainedPlus({ ham: 1, spam: 3 }));

  gmail.label(rescued, 'Work', 'Family');
  gmail.label(refiled, 'Junk E-mail');
  gmail.label(deleted, '\\Trash');
  gmail.label(fresh, '\\Inbox', 'Work');
  await junco.catchUp();
  expect(await junco.lessons()).toEqual(trainedPlus({ ham: 2, spam: 2 }));
  expect(gmail.labelsOf(fresh)).toEqual(['\\Junk']);
});

test('spam that Gmail labels as sent, because it forges your address, is still moved', async () => {
  const { gmail, junco } = await setGmailScene();
  await junco.addAccount(gmail.login);
  const forged = spam({ from: READER });
  gmail.label(forged, '\\Inbox', '\\Sent');
  await junco.catchUp();
  expect(gmail.labelsOf(forged)).toEqual(['\\Junk']);
});

test('a hidden Spam is neither created nor replaced by a label, and status says what to do', async () => {
  const { gmail, junco } = await setGmailScene({ labels: ['Spam'], hidden: ['\\Junk'] });
  const before = gmail.paths();
  await junco.addAccount(gmail.login);
  const fresh = spam();
  gmail.label(fresh, '\\Inbox');
  await junco.attempt(['run', '--once']);
  expect(gmail.paths()).toEqual(before);
  expect(await junco.status()).toMatchObject({
    accounts: [{ moved: 0, problem: expect.stringContaining('Show in IMAP') }],
  });
});

test('first training downloads the start of the newest messages, once however many labels they have', async () => {
  const { gmail, junco } = await setGmailScene();
  const long = () => ham({ body: 'The minutes of the garden committee follow.\r\n'.repeat(10_000) });
  for (const raw of many(8, long)) gmail.label(raw, '\\Inbox', 'Work', 'Family');
  await junco.run('config', 'set', 'trainingLimit', '4');
  await junco.addAccount(gmail.login);
  await junco.catchUp();
  expect(await junco.lessons()).toEqual(trainedPlus({ ham: 4 }));
  expect(gmail.bytesSent()).toBeLessThan(5 * 128 * 1024);
});
