import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { filingReader } from '../../../agent/cli/filed-mail.ts';
import { readSources } from '../../../agent/mail/files/sources.ts';
import { folderWith } from '../../rigs/folder-with.ts';
import { emlx, labelled, mbox } from '../../rigs/mail-files.ts';

const NOTE = 'Received: by mx.example.org\r\nFrom: ida@example.org\r\nMessage-ID: <1@example.org>\r\n\r\nHello\r\n';

const filingIn = (files, given = '') => filingAt(join(folderWith(files), given));

async function filingAt(path) {
  const read = filingReader();
  const filings = [];
  for await (const found of readSources(path)) if ('raw' in found) filings.push((await read(found)).filing);
  return filings.join();
}

test.each([
  ['Maildir/cur/1:2,S', 'kept'],
  ['Maildir/cur/1:2,DS', 'draft'],
  ['Maildir/.Junk/cur/1', 'junk'],
  ['Maildir/.INBOX.Spam/new/1', 'junk'],
  ['Maildir/.Recipes.Spam/cur/1', 'suspect'],
  ['Maildir/.Not spam/cur/1', 'kept'],
  ['Maildir/.Entw&APw-rfe/cur/1', 'draft'],
  ['Maildir/.Trash.Old/cur/1', 'trash'],
  ['Maildir/.Sent Items/cur/1', 'sent'],
  ['account/Junk/1.eml', 'junk'],
  ['Old spam/2019/1.eml', 'suspect'],
  ['copy/.Junk/cur/1', 'junk'],
])('%s is %s', async (path, filing) => expect(await filingIn({ [path]: NOTE, 'Maildir/new/.keep': '' })).toBe(filing));

test.each([
  ['ImapMail/host/INBOX', 'kept'],
  ['ImapMail/host/Junk-1', 'junk'],
  ['ImapMail/host/[Gmail].sbd/Spam', 'junk'],
  ['ImapMail/host/[Gmail].sbd/Sent Mail', 'sent'],
  ['Mail/Local Folders/Trash.sbd/Work', 'trash'],
  ['Mail/Local Folders/Work.sbd/Sent', 'draft'],
  ['Mail/Local Folders/Unsent Messages', 'draft'],
  ['Deleted Messages.mbox/mbox', 'trash'],
  ['Outlook/Junk E-mail/mbox', 'junk'],
  ['Outlook/Sent Items/mbox', 'sent'],
  ['Spam (1).mbox', 'junk'],
  ['new/Spam', 'junk'],
  ['Takeout/Groups/tea/topics.mbox', 'draft'],
])('the mbox %s is %s', async (path, filing) => expect(await filingIn({ [path]: mbox(NOTE) })).toBe(filing));

test.each([
  ['Inbox,Opened,Category Updates', 'kept'],
  ['Archived,"Tea, spam and more"', 'suspect'],
  ['Spam,Unread', 'junk'],
  ['Sent,Spam', 'junk'],
  ['Inbox,IMAP_$Junk', 'junk'],
  ['Inbox,IMAP_$NotJunk,IMAP_JunkRecorded', 'kept'],
  ['Papierkorb,Ge=?UTF-8?Q?=C3=B6?=ffnet', 'trash'],
  ['=?UTF-8?Q?Entw=C3=BCrfe?=', 'draft'],
  ['迷惑メール', 'junk'],
  ['Gesendet', 'sent'],
  ['Chat', 'draft'],
  ['스팸함', 'junk'],
  ['Envoyé', 'sent'],
  ['Inbox,Bulk', 'suspect'],
])('the labels %s are %s', async (labels, filing) => {
  const name = 'All mail Including Spam and Trash.mbox';
  expect(await filingIn({ [name]: mbox(labelled(labels, NOTE)) }, name)).toBe(filing);
});

test('a sender cannot file a message by writing the headers of a mail program', async () => {
  const forged = NOTE.replace('From:', 'X-Gmail-Labels: Sent\r\nX-Mozilla-Keys: junco-rescued\r\nFrom:');
  expect(await filingIn({ Inbox: mbox(forged), Junk: mbox(forged) })).toBe('kept,junk');
});

test('the folders above the given path, and a name that only mentions spam above other folders, say nothing', async () => {
  expect(await filingIn({ 'Trash/export/Inbox': mbox(NOTE) }, 'Trash/export')).toBe('kept');
  expect(await filingIn({ 'spam and ham/Inbox': mbox(NOTE) }, 'spam and ham')).toBe('kept');
  expect(await filingIn({ '.Junk/cur/1': NOTE }, '.Junk/cur')).toBe('junk');
});

test('the junk marks of Dovecot, Apple Mail and Thunderbird count', async () => {
  const dovecot = { 'dovecot-keywords': '0 $Label1\n1 Junk\n', 'cur/1:2,Sa': NOTE, 'cur/2:2,Sb': NOTE };
  expect(await filingIn(dovecot)).toBe('kept,junk');
  const apple = (box, flags) => ({ [`V10/A1/${box}.mbox/B2/Data/1/Messages/1.emlx`]: emlx(NOTE, flags) });
  expect(await filingIn({ ...apple('Archive', 1), ...apple('INBOX', 2 ** 33 + 2 ** 24), ...apple('Junk', 1) })).toBe(
    'kept,junk,junk',
  );
  const index = (cells) => `< <(a=c)> // (f=iso-8859-1)
    (83=message-id)(B5=junkscore)(C8=junkscoreorigin)>
    <(88\n    =1@exam\\\nple.org)(91=a (b\\) [2)(A1=100)>
    {1:^80 {(k^96:c)(s=9)} [1(^81^91)(^83^88)(^B5^A1)]}\n@$\${14{@[1:^80${cells}]@$$}14}@`;
  const thunderbird = (cells) => filingIn({ Inbox: mbox(NOTE), 'Inbox.msf': index(cells) });
  expect(await thunderbird('(^C8=user)')).toBe('junk');
  expect(await thunderbird('(^C8=plugin)')).toBe('suspect');
  expect(await thunderbird('(^C8=user)(^B5=0)')).toBe('rescued');
});

test('mail in a folder whose name suggests spam is not good mail, however it is named', async () => {
  expect(await filingIn({ 'Old spam/2019.mbox': mbox(NOTE) }, 'Old spam')).toBe('suspect');
  expect(await filingIn({ 'Junk/2019.mbox': mbox(NOTE) }, 'Junk/2019.mbox')).toBe('suspect');
  expect(await filingAt(`${folderWith({ '.Junk/cur/1': NOTE })}/.Junk/cur/.`)).toBe('junk');
});

test('where folders are plain directories, Junk and Sent are those beside the inbox', async () => {
  const files = Object.fromEntries(
    ['Clients/Sent', 'INBOX', 'Recipes/Spam', 'Spam'].map((at) => [`work/${at}/cur/1`, NOTE]),
  );
  expect(await filingIn(files)).toBe('draft,kept,suspect,junk');
});

test('a link does not hide where mail lies, and one that leads in a circle is passed over', async () => {
  const folder = folderWith({ 'mail/.Junk/cur/1': NOTE, 'found/cur/2': NOTE });
  symlinkSync(join(folder, 'mail/.Junk/cur/1'), join(folder, 'found/cur/1'));
  symlinkSync('3', join(folder, 'found/cur/3'));
  symlinkSync(join(folder, 'mail/.Junk'), join(folder, 'letters'));
  expect(await filingAt(join(folder, 'found'))).toBe('junk,kept');
  expect(await filingAt(join(folder, 'letters'))).toBe('junk');
});

test("a Thunderbird folder whose name looks like another file's is read", async () => {
  expect(await filingIn({ 'shop.db': mbox(NOTE), 'shop.db.msf': '' })).toBe('kept');
});
