import { expect, test } from 'vitest';
import { Connection } from '../../agent/imap/connection.ts';
import { Refusal, SignInError, Throttled } from '../../agent/imap/failure.ts';
import { readUidSet } from '../../agent/imap/uid-set.ts';
import { waitFor } from '../../scripts/rigs/wait-for.ts';
import { JuncoError } from '../../shared/errors.ts';
import type { Account } from '../../shared/settings.ts';
import { startDovecot } from '../rigs/dovecot.ts';
import { type Command, startFaultProxy } from '../rigs/fault-proxy.ts';
import { ham, many, spam } from '../rigs/messages.ts';
import { forThisTest, seeSpamMoved, setScene, trainedPlus, waitForLessons } from '../rigs/scene.ts';

const NO = { reply: 'NO Some messages could not be FETCHed (Failure)' };

async function setProxiedScene(options?: Parameters<typeof setScene>[0]) {
  const scene = await setScene(options);
  const proxy = forThisTest(await startFaultProxy(scene.login));
  const warnings = async () => (await scene.junco.status()).accounts[0].warnings.join();
  return { ...scene, proxy, warnings };
}

const refuseMessage =
  (uid: number) =>
  ({ line }: Command) => {
    const set = /FETCH (\S+)/.exec(line)?.[1];
    return set && readUidSet(set.replace('*', '9999')).has(uid) ? NO : undefined;
  };

/** As Courier does. */
function renumberUnused() {
  let madeUp = 0;
  return (text: string) =>
    text
      .replace(/UIDNEXT 1 UIDVALIDITY \d+/g, () => `UIDNEXT 1 UIDVALIDITY ${++madeUp}`)
      .replace(/UIDVALIDITY \d+(?=\].*\r\n\* OK \[UIDNEXT 1\])/g, () => `UIDVALIDITY ${++madeUp}`);
}

test('first training learns all but the message that spoils a listing, and says so', async () => {
  const { dovecot, login, junco, proxy, warnings } = await setProxiedScene();
  dovecot.seed(login, 'INBOX', many(20, ham));
  proxy.before = refuseMessage(7);
  await junco.addAccount(proxy.login);
  expect(await junco.lessons()).toEqual(trainedPlus({ ham: 19 }));
  expect(await warnings()).toMatch(/left out .* 1 message in INBOX/);
});

test('first training that is refused all good mail says so, and runs again', async () => {
  const { dovecot, login, junco, proxy } = await setProxiedScene();
  dovecot.seed(login, 'INBOX', many(5, ham));
  proxy.before = ({ line }) => (line.includes('INTERNALDATE') ? NO : undefined);
  await expect(junco.addAccount(proxy.login)).rejects.toThrow(/5 messages in INBOX/);
  expect((await junco.status()).accounts[0]).toMatchObject({
    trained: false,
    problem: expect.stringMatching(/no good mail/),
  });
  proxy.before = null;
  await junco.catchUp();
  expect(await junco.lessons()).toEqual(trainedPlus({ ham: 5 }));
});

test('a delivery that cannot be listed holds up no other, and is judged later', async () => {
  const { person, junco, proxy, warnings } = await setProxiedScene();
  await junco.addAccount(proxy.login);
  const fresh = many(3, spam);
  await person.deliver(fresh);
  proxy.before = refuseMessage(2);
  await junco.catchUp();
  expect(await person.among('INBOX', fresh)).toEqual([fresh[1]]);
  expect(await warnings()).toMatch(/a message in INBOX/);
  proxy.before = null;
  await junco.catchUp();
  expect(await person.among('INBOX', fresh)).toEqual([]);
  expect(await junco.lessons()).toEqual(trainedPlus({}));
});

test.each(['NO Broken', 'NO [UNAVAILABLE] Broken'])('"%s" on Junk does not stop the inbox', async (reply) => {
  const { person, junco, proxy } = await setProxiedScene();
  await person.deliver([spam()], 'Junk');
  proxy.before = ({ line }) => (/(SELECT|EXAMINE) "?Junk/.test(line) ? { reply } : undefined);
  await junco.addAccount(proxy.login);
  const fresh = spam();
  await person.deliver([fresh]);
  await junco.catchUp();
  expect(await person.foldersOf(fresh)).toEqual(['Junk']);
  expect((await junco.status()).accounts[0].warnings.join()).toMatch(/all of Junk/);
  expect(await junco.lessons()).toEqual(trainedPlus({}));
});

test('while Junk is refused, status says so and its mail has not gone; a rescue meanwhile is learned after', async () => {
  const { person, junco, proxy, warnings } = await setProxiedScene();
  await junco.addAccount(proxy.login);
  await junco.start();
  const [copied, rescued] = [await seeSpamMoved(person), await seeSpamMoved(person)];
  await waitFor(async () => (await junco.status()).accounts[0].moved === 2);
  proxy.before = ({ line }) => (/SELECT "?Junk/.test(line) ? { reply: 'NO Broken' } : undefined);
  proxy.resetAll();
  await waitFor(async () => expect(await warnings()).toMatch(/in Junk \(Broken/), 15);
  await person.deliver([copied], 'Projects');
  await person.drag(rescued, 'Junk', 'INBOX');
  await seeSpamMoved(person);
  expect(await junco.lessons()).toEqual(trainedPlus({}));
  proxy.before = null;
  await waitForLessons(junco, { ham: 1 });
  expect(await person.foldersOf(rescued)).toEqual(['INBOX']);
  expect(await warnings()).not.toMatch(/Broken/);
});

test('a renamed Junk is replaced without a restart on a server that renumbers unused folders', async () => {
  const { person, junco, proxy } = await setProxiedScene({ mailboxes: {} });
  proxy.rewrite = renumberUnused();
  await junco.addAccount(proxy.login);
  await junco.start();
  await seeSpamMoved(person);
  await waitFor(async () => (await junco.status()).accounts[0].moved === 1, 15);
  await (await person.connected()).mailboxOpen('INBOX');
  await (await person.connected()).mailboxRename('Junk', 'Old things');
  await seeSpamMoved(person);
  await waitFor(async () => expect((await junco.status()).accounts[0]).toMatchObject({ moved: 2, problem: null }), 15);
  expect(await junco.lessons()).toEqual(trainedPlus({}));
});

test('a server without UIDNEXT is trained on, filtered and learned from', async () => {
  const { person, junco, proxy } = await setProxiedScene();
  proxy.rewrite = (text) => text.replace(/\* OK \[UIDNEXT.*\r\n/g, '').replace(/UIDNEXT \d+ | UIDNEXT \d+/g, '');
  await person.deliver(many(2, ham));
  await junco.addAccount(proxy.login);
  const fresh = spam();
  await person.deliver([fresh]);
  await junco.catchUp();
  expect(await person.foldersOf(fresh)).toEqual(['Junk']);
  await person.drag(fresh, 'Junk', 'Projects');
  await junco.catchUp();
  expect(await junco.lessons()).toEqual(trainedPlus({ ham: 3 }));
});

test('the first spam is moved on a server that renumbers a folder until it has held mail', async () => {
  const { person, junco, proxy } = await setProxiedScene();
  proxy.rewrite = renumberUnused();
  await junco.addAccount(proxy.login);
  await junco.catchUp();
  const fresh = spam();
  await person.deliver([fresh]);
  await junco.catchUp();
  expect(await person.foldersOf(fresh)).toEqual(['Junk']);
  expect(await junco.lessons()).toEqual(trainedPlus({}));
});

test('Exchange’s stubs teach nothing in any folder, and mail about them does', async () => {
  const { person, junco, login } = await setScene({ mailboxes: { Junk: '\\Junk', Calendrier: null } });
  const subject = (id: number) => `Retrieval using the IMAP4 protocol failed for the following message: ${id}`;
  const stub = (id: number) =>
    Buffer.from(
      `From: Microsoft Exchange Server\r\nSubject: ${subject(id)}\r\n\r\nThe server couldn't retrieve it.\r\n`,
    );
  await person.deliver([stub(1), stub(2)], 'Calendrier');
  await person.deliver([stub(3), ham({ subject: subject(4), headers: { 'Delivered-To': login.user } })]);
  await junco.addAccount(login);
  expect(await junco.lessons()).toEqual(trainedPlus({ ham: 1 }));
});

test.each([
  [/NAMESPACE/, 'BAD User is authenticated but not connected.', JuncoError, /for now .*not connected/],
  [/LOGIN|AUTHENTICATE/, 'NO User is authenticated but not connected.', JuncoError, /for now/],
  [/LOGIN|AUTHENTICATE/, 'NO [ALERT] Too many simultaneous connections.', JuncoError, /for now/],
  [/LOGIN|AUTHENTICATE/, 'NO [UNAVAILABLE] Down', JuncoError, /for now/],
  [/LOGIN|AUTHENTICATE/, 'NO [AUTHENTICATIONFAILED] Invalid', SignInError, /password/],
  [/SELECT/, 'NO [INUSE] Locked', Refusal, /for now/],
  [/FETCH/, 'NO [LIMIT] Later', Refusal, /for now/],
  [/FETCH/, 'NO [THROTTLED] Later', Throttled, /slow down/],
  [/FETCH/, 'NO [OVERQUOTA] Account exceeded command or bandwidth limits.', Throttled, /slow down/],
  [/FETCH/, 'BAD Request is throttled. Suggested Backoff Time: 10 milliseconds', Throttled, /slow down/],
])('%s answered with "%s" is understood', async (command, reply, kind, words) => {
  const proxy = forThisTest(await startFaultProxy(forThisTest(await startDovecot()).logins[0]));
  proxy.before = ({ name }) => (command.test(name) ? { reply } : undefined);
  const { password, ...address } = proxy.login;
  const account = { ...address, name: 'main', tls: 'none' } as Account;
  const connection = forThisTest(new Connection(account, { pass: password }, { timeoutMs: 20_000 }));
  const error = await connection
    .signIn()
    .then(() => connection.run('open', (client) => client.mailboxOpen('INBOX')))
    .then(() => connection.run('read', (client) => client.fetchAll('1:*', { flags: true }, { uid: true })))
    .catch((thrown) => thrown);
  expect(error.constructor).toBe(kind);
  expect(error.message).toMatch(words);
});
