import { expect, inject, test } from 'vitest';
import { startGmail } from '../rigs/gmail.ts';
import { openJunco } from '../rigs/junco.ts';
import { ham, type MessageParts, READER, spam } from '../rigs/messages.ts';
import { forThisTest, setScene, setSceneWithAccount } from '../rigs/scene.ts';

const FRIEND = 'friend@partner.test';

/** The copy that a client files in Sent has been through no server. */
const written = (parts: MessageParts) => Buffer.from(String(ham(parts)).replace(/^Received: .*\r\n/m, ''));

test('a letter misfiled in Sent makes its sender no own address, and whitelists nobody', async () => {
  const { person, junco } = await setSceneWithAccount();
  await junco.run('whitelist', 'add', FRIEND);
  const misfiled = ham({ from: FRIEND, to: `${READER}, stranger@deals.test` });
  await person.deliver([misfiled]);
  await person.drag(misfiled, 'INBOX', 'Sent');
  await junco.catchUp();
  await person.drag(misfiled, 'Sent', 'INBOX');
  const next = spam({ from: FRIEND });
  await person.deliver([next]);
  await junco.catchUp();

  expect(await person.foldersOf(next)).toEqual(['INBOX']);
  expect(await junco.json('whitelist', 'list')).toMatchObject([{ entry: FRIEND }]);
  expect(await junco.json('address', 'list')).toEqual([{ address: READER, source: 'login' }]);
});

test('own addresses are listed, added and removed, and the whitelist follows', async () => {
  const { login, person, junco } = await setScene();
  const [alias, typed] = ['alias@club.test', 'old@club.test'];
  await person.deliver([written({ from: alias, to: FRIEND })], 'Sent', { flags: ['\\Seen'] });
  await junco.addAccount(login);
  await junco.run('whitelist', 'add', '@club.test');
  await junco.run('address', 'add', typed);
  expect(new Set(await junco.json('address', 'list'))).toEqual(
    new Set([
      { address: READER, source: 'login' },
      { address: alias, source: 'sent' },
      { address: typed, source: 'typed' },
    ]),
  );

  await junco.run('address', 'remove', alias);
  const [noLongerOwn, forged] = [spam({ from: alias }), spam({ from: typed })];
  await person.deliver([noLongerOwn, forged]);
  await junco.catchUp();
  expect(await person.among('INBOX', [noLongerOwn, forged])).toEqual([noLongerOwn]);
});

test('forged spam that Gmail files under Sent whitelists nobody, and mail really sent does', async () => {
  const gmail = forThisTest(await startGmail());
  const junco = forThisTest(await openJunco(inject('trainedHome')));
  const forgery = (to: string) => spam({ from: READER, to, headers: { 'Delivered-To': READER } });
  const submitted = 'Received: from laptop by smtp.gmail.com with ESMTPSA id a1; Mon, 5 Oct 2026 09:00:00 +0000\r\n';
  gmail.label(forgery('earlier@deals.test'), '\\Inbox', '\\Sent');
  await junco.addAccount(gmail.login);
  gmail.label(forgery('later@deals.test'), '\\Inbox', '\\Sent');
  gmail.label(forgery('archived@deals.test'), '\\Sent');
  const reallySent = String(written({ from: READER, to: FRIEND }));
  gmail.label(Buffer.from(`Return-Path: <${READER}>\r\n${submitted}${reallySent}`), '\\Sent');
  await junco.catchUp();
  expect(await junco.json('whitelist', 'list')).toMatchObject([{ entry: FRIEND, source: 'sent' }]);
});
