import { expect, test } from 'vitest';
import { ham, READER, spam } from '../rigs/messages.ts';
import { seeSpamMoved, setScene, setSceneWithAccount } from '../rigs/scene.ts';

const FRIEND = 'friend@partner.test';

test('a whitelisted sender is never moved, but a forgery gets no such protection', async () => {
  const { person, junco } = await setSceneWithAccount();
  await junco.run('whitelist', 'add', FRIEND, '@example.org');
  const failed = 'mx.example.org; dmarc=fail header.from=partner.test';
  const genuine = {
    address: spam({ from: 'A Friend <Friend@Partner.test>' }),
    domain: spam({ from: 'office@example.org' }),
  };
  const forged = {
    failsDmarc: spam({ from: FRIEND, headers: { 'Authentication-Results': failed } }),
    ownAddress: spam({ from: READER }),
    displayName: spam({ from: `"${FRIEND}" <sales@deals.test>` }),
  };
  await person.deliver(Object.values({ ...genuine, ...forged }));
  await junco.catchUp();

  for (const [kind, raw] of Object.entries(genuine)) expect(await person.foldersOf(raw), kind).toEqual(['INBOX']);
  for (const [kind, raw] of Object.entries(forged)) expect(await person.foldersOf(raw), kind).toEqual(['Junk']);
  const history = await junco.run('history');
  expect(history).toContain(`You allow ${FRIEND}, but this message failed authentication`);
  expect(history).toContain('You allow @example.org, but anyone can claim');
});

test('unsigned mail from a sender who always signed is not protected, and junking it does them no harm', async () => {
  const { dovecot, login, person, junco } = await setScene();
  dovecot.seed(login, 'Sent', [ham({ from: READER, to: FRIEND })]);
  await junco.addAccount(login);
  const signed = { from: FRIEND, headers: { 'DKIM-Signature': 'v=1; d=partner.test' } };
  await junco.run('learn', 'ham', junco.save([ham(signed), ham(signed), ham(signed)]));
  const [genuine, forged] = [spam(signed), spam({ from: FRIEND })];
  await junco.run('learn', 'spam', junco.save([spam({ from: FRIEND })]));
  await person.deliver([genuine, forged]);
  await junco.catchUp();

  expect(await person.foldersOf(genuine)).toEqual(['INBOX']);
  expect(await person.foldersOf(forged)).toEqual(['Junk']);
  expect(await junco.run('history')).toContain(', but this message is unsigned');
});

test('people written to are whitelisted, but not those who only got an automatic reply', async () => {
  const { dovecot, login, person, junco } = await setScene();
  const automatic = { 'Auto-Submitted': 'auto-replied' };
  dovecot.seed(login, 'Sent', [
    ham({ from: READER, to: FRIEND }),
    ham({ from: READER, to: 'sales@deals.test', headers: automatic }),
  ]);
  await junco.addAccount(login);
  await person.deliver([ham({ from: READER, to: 'later@partner.test' })], 'Sent', { flags: ['\\Seen'] });
  await junco.catchUp();
  const spared = [spam({ from: FRIEND }), spam({ from: 'later@partner.test' })];
  const answeredByMachine = spam({ from: 'sales@deals.test' });
  await person.deliver([...spared, answeredByMachine]);
  await junco.catchUp();

  expect(await person.among('INBOX', spared)).toHaveLength(2);
  expect(await person.foldersOf(answeredByMachine)).toEqual(['Junk']);
});

test('junking a message suppresses its sender’s learned entry, and undo restores it', async () => {
  const { dovecot, login, person, junco } = await setScene();
  dovecot.seed(login, 'Sent', [ham({ from: READER, to: FRIEND })]);
  await junco.addAccount(login);
  const [junked, whileSuppressed, afterUndo] = [spam({ from: FRIEND }), spam({ from: FRIEND }), spam({ from: FRIEND })];
  await person.deliver([junked]);
  await junco.catchUp();
  await person.flag(junked, 'INBOX', '\\Seen');
  await person.drag(junked, 'INBOX', 'Junk');
  await junco.catchUp();
  expect(await junco.json('whitelist', 'list')).toEqual([{ entry: FRIEND, source: 'sent', suppressed: true }]);

  await person.deliver([whileSuppressed]);
  await junco.catchUp();
  expect(await person.foldersOf(whileSuppressed)).toEqual(['Junk']);
  expect(await junco.run('history')).toContain(', but you have junked');

  const junking = (await junco.history()).find(({ origin }) => origin === 'drag');
  await junco.run('undo', String(junking?.id));
  await person.deliver([afterUndo]);
  await junco.catchUp();
  expect(await person.foldersOf(afterUndo)).toEqual(['INBOX']);
});

test('an answer that comes before the next poll of Sent is protected', async () => {
  const { person, junco } = await setSceneWithAccount();
  await junco.run('config', 'set', 'pollSeconds', '3600');
  await junco.start();
  const answer = spam({ from: 'tickets@deals.test' });
  await person.deliver([ham({ from: READER, to: 'tickets@deals.test' })], 'Sent');
  await person.deliver([answer]);
  await seeSpamMoved(person);
  expect(await person.foldersOf(answer)).toEqual(['INBOX']);
});
