import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, inject, test } from 'vitest';
import { USUAL_MAILBOXES } from '../rigs/dovecot.ts';
import { startGmail } from '../rigs/gmail.ts';
import { accountAddArguments, openJunco } from '../rigs/junco.ts';
import { ham, many, spam } from '../rigs/messages.ts';
import { forThisTest, seeSpamMoved, setScene, setSceneWithAccount, trainedPlus } from '../rigs/scene.ts';

test('a folder teaches what the person says it holds, and a new choice takes the old lessons back', async () => {
  const { login, person, junco } = await setScene({ mailboxes: { ...USUAL_MAILBOXES, Adverts: null } });
  await person.deliver(many(3, spam), 'Adverts');
  await junco.attempt([...accountAddArguments('main', login), '--spam', 'adverts'], login.password);
  expect(await junco.lessons()).toEqual(trainedPlus({ spam: 3 }));
  const before = await person.contents();

  await junco.run('account', 'folders', 'MAIN', '--good', 'ADVERTS');
  expect(await junco.lessons()).toEqual(trainedPlus({ ham: 3 }));
  expect(await junco.run('account', 'folders', 'main', '--neither', 'Adverts')).toMatch(
    /Adverts +neither +your choice/,
  );
  expect(await junco.lessons()).toEqual(trainedPlus({}));
  expect((await junco.attempt(['account', 'folders', 'main', '--spam', 'inbox'])).stderr).toContain(
    'INBOX is filtered',
  );
  expect(await person.contents()).toEqual(before);
});

test("on Gmail a label's mail can count as spam although All Mail shows it", async () => {
  const gmail = forThisTest(await startGmail({ labels: ['Adverts'] }));
  const junco = forThisTest(await openJunco(inject('trainedHome')));
  gmail.label(ham(), '\\Inbox');
  gmail.label(spam(), 'Adverts');
  await junco.addAccount(gmail.login);
  await junco.run('account', 'folders', 'main', '--spam', 'Adverts');
  expect(await junco.lessons()).toEqual(trainedPlus({ ham: 1, spam: 1 }));
  await junco.run('account', 'folders', 'main', '--good', 'Adverts');
  expect(await junco.lessons()).toEqual(trainedPlus({ ham: 2 }));
});

test('a renamed account goes on filtering, with its history and the digest', async () => {
  const { person, junco } = await setSceneWithAccount();
  await junco.run('config', 'set', 'digestAccount', 'main');
  await junco.start();
  await seeSpamMoved(person);
  await junco.run('account', 'rename', 'Main', 'Work');
  await seeSpamMoved(person);
  expect(new Set((await junco.history()).map(({ account }) => account))).not.toContain('main');
  expect(JSON.parse(readFileSync(join(junco.home, 'settings.json'), 'utf8')).config.digestAccount).toBe('Work');
  expect(await junco.json('account', 'set', 'WORK', '--mode', 'Watch')).toMatchObject({ name: 'Work', mode: 'watch' });
});

test('an interrupted rename is dropped before the settings have it, and completed after', async () => {
  const { person, junco } = await setSceneWithAccount();
  const [intent, settings] = [join(junco.home, 'renaming.json'), join(junco.home, 'settings.json')];
  for (const name of ['main', 'work']) {
    writeFileSync(intent, JSON.stringify({ version: 1, from: 'main', to: 'work' }));
    writeFileSync(settings, readFileSync(settings, 'utf8').replace('"main"', `"${name}"`));
    const raw = spam();
    await person.deliver([raw]);
    await junco.catchUp();
    expect(await person.foldersOf(raw)).toEqual(['Junk']);
    expect(existsSync(intent)).toBe(false);
  }
  expect((await junco.status()).accounts).toMatchObject([{ name: 'work', moved: 2, problem: null }]);
});

test('a stored password is not sent to a new host, and a server that cannot be found must be named', async () => {
  const { junco } = await setSceneWithAccount();
  const moved = await junco.attempt(['account', 'set', 'MAIN', '--host', 'localhost']);
  expect(moved.stderr).toContain('not sent to a new host');
  const unknown = await junco.attempt(['account', 'add', 'other', '--user', 'you@example.org']);
  expect(unknown.stderr).toContain('name it with --host');
});
