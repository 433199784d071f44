import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { type Junco, openJunco } from '../rigs/junco.ts';
import type { Login } from '../../scripts/rigs/mail-client.ts';
import { ham, many, READER, spam } from '../rigs/messages.ts';
import { forThisTest, setScene, setSceneWithAccount } from '../rigs/scene.ts';

/** Written by 0.1.0 after first training on four ham and two spam, a move, a rescue and a drag to Junk. */
const RELEASED_BACKUP = new URL('../fixtures/backup-0.1.gz', import.meta.url);

async function signIn(junco: Junco, { port, password }: Login) {
  const outcome = await junco.attempt(['account', 'set', 'main', '--port', `${port}`, '--password-stdin'], password);
  expect(outcome).toMatchObject({ code: 0 });
}

test('a restored home has the history, can undo it, and does not run first training again', async () => {
  const { login, person, junco } = await setSceneWithAccount();
  const [moved, dragged] = [spam(), ham()];
  await person.deliver([moved, dragged]);
  // First training would take this for ham.
  await person.deliver([spam()], 'INBOX', { flags: ['\\Seen'] });
  await junco.catchUp();
  await person.drag(dragged, 'INBOX', 'Junk');
  await junco.catchUp();
  const file = join(junco.save([]), 'backup');
  await junco.run('backup', file);
  const [lessons, history] = await Promise.all([junco.lessons(), junco.history()]);

  const restored = forThisTest(await openJunco());
  await restored.run('restore', file);
  await restored.run('restore', file);
  await signIn(restored, login);
  await restored.catchUp();
  expect.soft(await restored.lessons()).toEqual(lessons);
  const entries = await restored.history();
  expect(entries).toMatchObject(history.map(({ kind, at, subject, why }) => ({ kind, at, subject, why })));

  const [drag, move] = entries;
  for (const { id } of [drag, move]) await restored.run('undo', `${id}`);
  const fresh = spam();
  await person.deliver([fresh]);
  await restored.catchUp();
  expect(await restored.lessons()).toEqual({ ...lessons, spam: lessons.spam - 1 });
  expect(await person.foldersOf(moved)).toEqual(['INBOX']);
  expect(await person.foldersOf(fresh)).toEqual(['Junk']);
});

test('a backup of 0.1.0 restores whole, and signing in does not run first training again', async () => {
  const { dovecot, login, junco } = await setScene({ trained: false });
  dovecot.seed(login, 'INBOX', many(3, spam));
  dovecot.seed(login, 'Junk', many(3, spam));
  const file = join(junco.save([]), 'backup');
  writeFileSync(file, gunzipSync(readFileSync(RELEASED_BACKUP)));
  await junco.run('restore', file);
  await signIn(junco, login);
  await junco.catchUp();

  expect(await junco.json('config', 'get')).toMatchObject({ caution: 0.005 });
  expect(await junco.json('whitelist', 'list')).toMatchObject([
    { entry: '@club.example', source: 'typed' },
    { entry: 'library@village.test', source: 'sent' },
    { entry: 'shop@deals.test', source: 'rescue' },
  ]);
  expect(await junco.status()).toMatchObject({
    lessons: { ham: 5, spam: 3 },
    accounts: [{ name: 'main', user: READER, trained: true }],
  });
  expect(await junco.json('address', 'list')).toContainEqual({ address: 'alias@example.org', source: 'sent' });
});
