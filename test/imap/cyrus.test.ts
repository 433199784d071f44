import { expect, test } from 'vitest';
import { waitFor } from '../../scripts/rigs/wait-for.ts';
import { ham, many, spam } from '../rigs/messages.ts';
import { seeSpamMoved, setCyrusScene, trainedPlus, waitForLessons } from '../rigs/scene.ts';
import { TRAINED } from '../rigs/trained-home.ts';

async function storedIn(person, folder) {
  const imap = await person.connected();
  await imap.mailboxOpen(folder);
  return (await imap.fetchAll('1:*', { envelope: true, source: true })).map(({ envelope, source }) => ({
    subject: envelope.subject,
    source,
  }));
}

const subjectsIn = async (person, folder) => (await storedIn(person, folder)).map(({ subject }) => subject).sort();

test('on Cyrus, first training learns from the folders, and the agent then moves spam and leaves good mail', async () => {
  const { cyrus, login, person, junco } = await setCyrusScene({ trained: false });
  const old = { flags: ['\\Seen'], date: new Date(Date.now() - 30 * 86_400_000) };
  await person.deliver(many(TRAINED.ham, ham), 'Projects', old);
  await person.deliver(many(TRAINED.spam, spam), 'Junk', old);
  // Without polling, only IDLE can tell of the deliveries.
  await junco.run('config', 'set', 'pollSeconds', '3600');
  await junco.addAccount(login);
  await junco.start();
  await waitForLessons(junco, {});

  await cyrus.receive([ham({ subject: 'Choir rehearsal' }), spam({ subject: 'Claim prize' })]);
  await waitFor(async () => expect(await subjectsIn(person, 'Junk')).toContain('Claim prize'));
  expect(await subjectsIn(person, 'INBOX')).toEqual(['Choir rehearsal']);
  expect(await junco.lessons()).toEqual(TRAINED);
});

test('on Cyrus, a drag to Junk teaches spam, a drag out teaches ham, and both hold after a restart', async () => {
  const { login, person, junco } = await setCyrusScene();
  await junco.addAccount(login);
  const agent = await junco.start();
  const missed = ham();
  await person.deliver([missed]);
  const [toInbox, toProjects] = [await seeSpamMoved(person), await seeSpamMoved(person)];

  await person.drag(missed, 'INBOX', 'Junk');
  await waitForLessons(junco, { spam: 1 });
  await person.drag(toInbox, 'Junk', 'INBOX');
  await person.drag(toProjects, 'Junk', 'Projects');
  await waitForLessons(junco, { ham: 2, spam: 1 });

  await agent.stop();
  await junco.catchUp();
  expect(await person.foldersOf(missed)).toEqual(['Junk']);
  expect(await person.foldersOf(toInbox)).toEqual(['INBOX']);
  expect(await person.foldersOf(toProjects)).toEqual(['Projects']);
  expect(await junco.lessons()).toEqual(trainedPlus({ ham: 2, spam: 1 }));
});

test('what a Sieve rule files or copies is not taken for a drag, but the person’s rescue of it is', async () => {
  const { cyrus, login, person, junco } = await setCyrusScene();
  cyrus.setSieve(`require ["fileinto", "copy"];
    if header :is "subject" "Filed in Junk" { fileinto "Junk"; }
    if header :is "subject" "Copied to Junk" { fileinto :copy "Junk"; }
    if header :is "subject" "Filed in Projects" { fileinto "Projects"; }
    if header :is "subject" "Copied to Projects" { fileinto :copy "Projects"; }`);
  await junco.addAccount(login);
  const agent = await junco.start();
  await cyrus.receive([
    ham({ subject: 'Filed in Junk' }),
    ham({ subject: 'Copied to Junk' }),
    spam({ subject: 'Filed in Projects' }),
    spam({ subject: 'Copied to Projects' }),
  ]);
  await waitFor(async () => expect(await subjectsIn(person, 'Junk')).toContain('Copied to Projects'));
  await agent.stop();
  await junco.catchUp();
  expect(await subjectsIn(person, 'INBOX')).toEqual(['Copied to Junk']);
  expect(await subjectsIn(person, 'Junk')).toEqual(['Copied to Junk', 'Copied to Projects', 'Filed in Junk']);
  expect(await subjectsIn(person, 'Projects')).toEqual(['Copied to Projects', 'Filed in Projects']);
  expect(await junco.lessons()).toEqual(trainedPlus({}));

  const filed = (await storedIn(person, 'Junk')).find(({ subject }) => subject === 'Filed in Junk');
  await person.drag(filed.source, 'Junk', 'INBOX');
  await junco.catchUp();
  expect((await junco.history()).filter(({ origin }) => origin === 'drag')).toMatchObject([
    { kind: 'lesson', label: 'ham', subject: 'Filed in Junk' },
  ]);
});
