import { expect, test } from 'vitest';
import { USUAL_MAILBOXES } from '../rigs/dovecot.ts';
import { ham, many, spam } from '../rigs/messages.ts';
import { seeSpamMoved, setScene, setSceneWithAccount, trainedPlus } from '../rigs/scene.ts';

test('only fresh spam moves: not what was there before, imported, read or flagged', async () => {
  const { dovecot, login, person, junco } = await setScene();
  const [before, imported, read, flagged, fresh, good] = [spam(), spam(), spam(), spam(), spam(), ham()];
  dovecot.seed(login, 'INBOX', [before], { date: new Date() });
  // Untrained on the old message, Junco has only its age to spare it for.
  await junco.run('config', 'set', 'trainingLimit', '0');
  await junco.addAccount(login);
  await person.deliver([imported], 'INBOX', { date: new Date(Date.now() - 30 * 86_400_000) });
  await person.deliver([read], 'INBOX', { flags: ['\\Seen'] });
  await person.deliver([flagged], 'INBOX', { flags: ['\\Flagged'] });
  await person.deliver([fresh, good]);
  await junco.catchUp();

  expect(await person.among('INBOX', [before, imported, read, flagged, good])).toHaveLength(5);
  expect(await person.foldersOf(fresh)).toEqual(['Junk']);
  expect(await person.list('Junk')).toMatchObject([{ flags: [expect.stringMatching(/^junco-by-/)] }]);
});

test('on an empty mailbox nothing moves, and status says what is still needed', async () => {
  const { person, junco } = await setSceneWithAccount({ trained: false });
  await person.deliver([spam(), ham()]);
  const before = await person.contents();
  await junco.catchUp();

  expect(await person.contents()).toEqual(before);
  expect(await junco.status()).toMatchObject({ lessons: { ham: 0, spam: 0 }, needs: { ham: 200, spam: 10 } });
  expect(await junco.run('status')).toMatch(/\b200\b.*\b10\b/s);
});

test('an account in watch mode is left unchanged, and still teaches', async () => {
  const { person, junco } = await setSceneWithAccount();
  await junco.run('account', 'set', 'main', '--mode', 'watch');
  const dragged = spam();
  await person.deliver([dragged, ...many(3, spam), ham(), ham({ subject: 'cash prize' })]);
  const before = await person.contents();
  await junco.catchUp();
  expect(await person.contents()).toEqual(before);

  await person.drag(dragged, 'INBOX', 'Junk');
  await junco.catchUp();
  expect(await junco.lessons()).toEqual(trainedPlus({ spam: 1 }));
});

test('a server with neither MOVE nor UIDPLUS is only watched, and status says why', async () => {
  const capabilities = 'IMAP4rev1 IDLE NAMESPACE LITERAL+ SPECIAL-USE LIST-EXTENDED';
  const { person, junco } = await setSceneWithAccount({ capabilities });
  await person.deliver([ham()], 'INBOX', { flags: ['\\Deleted'] });
  await person.deliver([spam()]);
  const before = await person.contents();
  await junco.start();

  expect(await junco.status()).toMatchObject({
    accounts: [{ state: 'watching', problem: expect.stringMatching(/move/i) }],
  });
  expect(await person.contents()).toEqual(before);
});

test('a move without MOVE expunges no other message', async () => {
  const capabilities = 'IMAP4rev1 IDLE NAMESPACE LITERAL+ SPECIAL-USE LIST-EXTENDED UIDPLUS';
  const { person, junco } = await setSceneWithAccount({ capabilities });
  const [markedDeleted, junk] = [ham(), spam()];
  await person.deliver([markedDeleted], 'INBOX', { flags: ['\\Deleted'] });
  await person.deliver([junk]);
  await junco.catchUp();

  expect(await person.foldersOf(junk)).toEqual(['Junk']);
  expect(await person.foldersOf(markedDeleted)).toEqual(['INBOX']);
});

test('Junk is found by its role, under a namespace prefix too', async () => {
  const { person, junco } = await setSceneWithAccount({ prefix: 'INBOX.', mailboxes: { Unwanted: '\\Junk' } });
  const junk = spam();
  await person.deliver([junk]);
  await junco.catchUp();
  expect(await person.foldersOf(junk)).toEqual(['INBOX.Unwanted']);
});

test('a folder named by the person overrides the Junk role', async () => {
  const { person, junco } = await setSceneWithAccount({ mailboxes: { ...USUAL_MAILBOXES, Quarantine: null } });
  await junco.run('account', 'set', 'main', '--junk-folder', 'Quarantine');
  await junco.start();
  await seeSpamMoved(person, 'Quarantine');
  expect(await person.list('Junk')).toEqual([]);
});

test('an unreadable message stays where it is and does not hold up the next', async () => {
  const { person, junco } = await setSceneWithAccount();
  const nesting = Array.from(
    { length: 3000 },
    (_, depth) => `Content-Type: multipart/mixed; boundary="b${depth}"\r\n\r\n--b${depth}\r\n`,
  );
  const unreadable = [
    Buffer.from(`Subject: nested\r\n${nesting.join('')}`),
    Buffer.from(`Subject: endless\r\n${'X-Filler: and on and on\r\n'.repeat(100_000)}\r\n`),
    Buffer.alloc(5000, Buffer.from([0xff, 0x01, 0xfe, 0x80])),
  ];
  const next = spam();
  await person.deliver([...unreadable, next]);
  await junco.catchUp();

  expect(await person.foldersOf(next)).toEqual(['Junk']);
  expect((await person.among('INBOX', unreadable)).length).toBe(3);
});
