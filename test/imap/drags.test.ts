import { expect, test } from 'vitest';
import { ham, many, spam } from '../rigs/messages.ts';
import { seeSpamMoved, setScene, setSceneWithAccount, trainedPlus, waitForLessons } from '../rigs/scene.ts';

test('a drag to Junk teaches spam once, and the agent’s own moves teach nothing', async () => {
  const { person, junco } = await setSceneWithAccount();
  const agent = await junco.start();
  const missed = ham({ subject: 'An unwanted newsletter' });
  await person.deliver([missed]);
  await seeSpamMoved(person);
  await person.drag(missed, 'INBOX', 'Junk');
  await waitForLessons(junco, { spam: 1 });

  await agent.stop();
  await junco.catchUp();
  expect(await junco.lessons()).toEqual(trainedPlus({ spam: 1 }));
  expect((await junco.history()).filter(({ origin }) => origin === 'drag')).toMatchObject([
    { kind: 'lesson', label: 'spam', subject: 'An unwanted newsletter', account: 'main' },
  ]);
});

test('a drag from Junk to any ordinary folder teaches ham once, and the message stays after a restart', async () => {
  const { person, junco } = await setSceneWithAccount();
  // Without polling, only the disappearance from Junk can prompt the look at Projects.
  await junco.run('config', 'set', 'pollSeconds', '3600');
  const agent = await junco.start();
  const [toInbox, toProjects] = [await seeSpamMoved(person), await seeSpamMoved(person)];
  await person.drag(toInbox, 'Junk', 'INBOX');
  await waitForLessons(junco, { ham: 1 });
  await person.drag(toProjects, 'Junk', 'Projects');
  await waitForLessons(junco, { ham: 2 });

  await agent.stop();
  await junco.catchUp();
  expect(await person.foldersOf(toInbox)).toEqual(['INBOX']);
  expect(await person.foldersOf(toProjects)).toEqual(['Projects']);
  expect(await junco.lessons()).toEqual(trainedPlus({ ham: 2 }));
});

test('the latest drag decides the label, and reversing a drag of read mail undoes it', async () => {
  const { dovecot, login, person, junco } = await setScene();
  const [learnedAsHam, unlabelled] = [ham(), ham()];
  dovecot.seed(login, 'Projects', [learnedAsHam], { flags: ['\\Seen'] });
  await junco.addAccount(login);
  await junco.start();
  await waitForLessons(junco, { ham: 1 });
  await person.deliver([unlabelled], 'INBOX', { flags: ['\\Seen'] });
  await seeSpamMoved(person);

  await person.drag(unlabelled, 'INBOX', 'Junk');
  await waitForLessons(junco, { ham: 1, spam: 1 });
  await person.drag(unlabelled, 'Junk', 'INBOX');
  await waitForLessons(junco, { ham: 1 });

  await person.drag(learnedAsHam, 'Projects', 'Junk');
  await waitForLessons(junco, { spam: 1 });
  await person.drag(learnedAsHam, 'Junk', 'Projects');
  await waitForLessons(junco, { ham: 1 });
  await person.drag(learnedAsHam, 'Projects', 'Junk');
  await waitForLessons(junco, { spam: 1 });
});

test('emptying Junk, or dragging from Junk to Trash, teaches nothing', async () => {
  const { dovecot, login, person, junco } = await setScene();
  const [learned, moved] = [spam(), spam()];
  dovecot.seed(login, 'Junk', [learned, spam()]);
  await junco.addAccount(login);
  await person.deliver([moved, ...many(2, spam)]);
  await junco.catchUp();
  expect(await person.list('Junk')).toHaveLength(5);

  await person.drag(learned, 'Junk', 'Trash');
  await person.drag(moved, 'Junk', 'Trash');
  await person.empty('Junk');
  await junco.catchUp();
  expect(await junco.lessons()).toEqual(trainedPlus({ spam: 2 }));
  expect((await junco.history()).filter(({ origin }) => origin === 'drag')).toEqual([]);
});

test('drags made while the agent was off are learned when it returns', async () => {
  const { person, junco } = await setSceneWithAccount();
  const [junked, rescued, viaTrash] = [ham(), spam(), spam()];
  await person.deliver([junked, rescued, viaTrash]);
  await junco.catchUp();

  await person.drag(junked, 'INBOX', 'Junk');
  await person.drag(rescued, 'Junk', 'INBOX');
  await person.drag(viaTrash, 'Junk', 'Trash');
  await person.drag(viaTrash, 'Trash', 'Projects');
  await junco.catchUp();
  expect(await junco.lessons()).toEqual(trainedPlus({ ham: 2, spam: 1 }));
  expect(await person.foldersOf(rescued)).toEqual(['INBOX']);
});

test('a copy out of Junk is no rescue while the original stays there', async () => {
  const { person, junco } = await setSceneWithAccount();
  const junk = spam();
  await person.deliver([junk]);
  await junco.catchUp();
  await person.copy(junk, 'Junk', 'Projects');
  await junco.catchUp();
  expect(await junco.lessons()).toEqual(trainedPlus({}));
});
