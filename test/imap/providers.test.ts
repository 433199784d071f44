import { expect, test } from 'vitest';
import { waitFor } from '../../scripts/rigs/wait-for.ts';
import { startFaultProxy } from '../rigs/fault-proxy.ts';
import { ham, spam } from '../rigs/messages.ts';
import { forThisTest, setScene, setSceneWithAccount, trainedPlus } from '../rigs/scene.ts';

const PLAIN = 'IMAP4rev1 ID IDLE NAMESPACE LITERAL+ CHILDREN UIDPLUS';
const unflagged = (...names: string[]) => Object.fromEntries(names.map((name) => [name, null]));

test.each([
  {
    provider: 'Outlook',
    capabilities: `${PLAIN} MOVE`,
    roles: { junk: 'Junk Email', sent: 'Sent Items', trash: 'Deleted Items' },
    others: ['Calendar', 'Contacts', 'Outbox'],
  },
  {
    provider: 'iCloud',
    capabilities: PLAIN,
    roles: { junk: 'Junk', sent: 'Sent Messages', trash: 'Deleted Messages' },
    others: ['Drafts'],
  },
  {
    provider: 'Yahoo',
    capabilities: `${PLAIN} MOVE XYMHIGHESTMODSEQ`,
    roles: { junk: 'Bulk', sent: 'Sent', trash: 'Trash' },
    others: ['Draft'],
  },
])('$provider’s folders are known by name, despite refused keywords and a folder that will not open', async (host) => {
  const { capabilities, roles, others } = host;
  const mailboxes = unflagged(...Object.values(roles), ...others, 'Archive', 'Locked');
  const { dovecot, login, person, junco } = await setScene({ capabilities, mailboxes });
  const refused = /^\w+ ((SELECT|EXAMINE) "?Locked|UID STORE .*junk)/i;
  const relay = forThisTest(await startFaultProxy(login));
  relay.before = ({ line }) => (refused.test(line) ? { reply: 'NO Not here' } : undefined);
  const [rescued, deleted, fresh, marked] = [spam(), spam(), spam(), ham()];
  for (const folder of [...others, roles.trash, 'Archive', 'Locked']) dovecot.seed(login, folder, [ham()]);
  dovecot.seed(login, roles.junk, [rescued, deleted]);
  await junco.addAccount(relay.login);

  await person.flag(rescued, roles.junk, '$Junk');
  await person.deliver([ham()], 'Locked');
  await person.drag(rescued, roles.junk, 'Archive');
  await person.drag(deleted, roles.junk, roles.trash);
  await person.deliver([marked], 'INBOX', { flags: ['\\Deleted'] });
  await person.deliver([fresh]);
  await junco.catchUp();
  expect(await junco.status()).toMatchObject({
    accounts: [{ folders: roles, problem: null }],
    lessons: trainedPlus({ ham: 2, spam: 1 }),
  });
  expect(await person.foldersOf(fresh)).toEqual([roles.junk]);
  expect(await person.foldersOf(marked)).toEqual(['INBOX']);
});

test('with no Junk folder one is made inside the namespace, and a namesake deep in your folders is not it', async () => {
  const mailboxes = unflagged('Orders.Bulk', 'Recipes.Spam');
  const { dovecot, login, person, junco } = await setScene({ prefix: 'INBOX.', mailboxes });
  for (const folder of Object.keys(mailboxes)) dovecot.seed(login, folder, [ham()]);
  await junco.addAccount(login);
  const fresh = spam();
  await person.deliver([fresh]);
  await junco.catchUp();
  expect(await person.foldersOf(fresh)).toEqual(['INBOX.Junk']);
  expect(await junco.lessons()).toMatchObject({ spam: trainedPlus({}).spam });
});

test('folders are found however their accents are composed, with or without the namespace', async () => {
  const [junk, watched] = ['Unerwünscht', 'Boîte à règles'.normalize('NFD')];
  const { person, junco } = await setSceneWithAccount({ prefix: 'INBOX.', mailboxes: unflagged(junk, watched) });
  const typed = ['--junk-folder', `INBOX.${junk.normalize('NFD')}`, '--watch-folder', watched.normalize('NFC')];
  await junco.run('account', 'set', 'main', ...typed);
  const fresh = spam();
  await person.deliver([fresh], `INBOX.${watched}`);
  await junco.catchUp();
  expect(await person.foldersOf(fresh)).toEqual([`INBOX.${junk}`]);
});

test('a folder named after junk teaches nothing, unlike “Not spam” and “Sent to accountant”', async () => {
  const names = ['Junk E-mail', 'Spam research', 'Not spam', 'Sent to accountant'];
  const { dovecot, login, person, junco } = await setScene({ mailboxes: { Junk: '\\Junk', ...unflagged(...names) } });
  const drags = names.map((name) => [name, spam()] as const);
  for (const [name, raw] of drags) {
    dovecot.seed(login, name, [ham()]);
    dovecot.seed(login, 'Junk', [raw]);
  }
  await junco.addAccount(login);
  for (const [name, raw] of drags) await person.drag(raw, 'Junk', name);
  await junco.catchUp();
  expect(await junco.lessons()).toEqual(trainedPlus({ ham: 4, spam: 2 }));
});

test('spam that a server rule files is moved only from a watched folder, and a rescue there stays', async () => {
  const { person, junco } = await setSceneWithAccount({ mailboxes: unflagged('Junk', 'Lists', 'Projects') });
  await junco.run('account', 'set', 'main', '--watch-folder', 'Lists');
  const [watched, unwatched] = [spam(), spam()];
  await person.deliver([watched], 'Lists');
  await person.deliver([unwatched], 'Projects');
  await junco.catchUp();
  await person.drag(watched, 'Junk', 'Lists');
  await junco.catchUp();
  expect(await person.list('Junk')).toEqual([]);
  expect(await junco.lessons()).toEqual(trainedPlus({ ham: 1 }));
});

test('when Microsoft throttles a move, the agent says so, waits as told, and then moves the message', async () => {
  const { login, person, junco } = await setScene();
  // As with Microsoft's own waits, this is longer than the time after which a silent server is given up.
  const waitMs = 5000;
  await junco.run('config', 'set', 'timeoutSeconds', '2');
  const moves: number[] = [];
  const relay = forThisTest(await startFaultProxy(login));
  const reply = `BAD Request is throttled. Suggested Backoff Time: ${waitMs} milliseconds`;
  relay.before = ({ name }) => (name === 'UID MOVE' && moves.push(Date.now()) === 1 ? { reply } : undefined);
  await junco.addAccount(relay.login);
  const agent = await junco.start();
  const fresh = spam();
  await person.deliver([fresh]);
  await waitFor(() => expect(agent.output.stdout + agent.output.stderr).toContain('slow down'));
  await person.sees(fresh, 'Junk');
  expect(await person.foldersOf(fresh)).toEqual(['Junk']);
  expect(moves).toHaveLength(2);
  expect(Math.max(...moves) - Math.min(...moves)).toBeGreaterThanOrEqual(waitMs);
});
