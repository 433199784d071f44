import { join } from 'node:path';
import { gzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { folderWith } from '../rigs/folder-with.ts';
import { labelled, mbox } from '../rigs/mail-files.ts';
import { openJunco } from '../rigs/junco.ts';
import { ham, many, spam } from '../rigs/messages.ts';
import { forThisTest, setSceneWithAccount, trainedPlus } from '../rigs/scene.ts';

const sent = (to) =>
  `From: old@home.test\r\nTo: ${to}\r\nMessage-ID: <${to}>\r\nSubject: Hello\r\n\r\nSee you soon\r\n`;
const lessonsOf = async (junco) => (await junco.status()).lessons;

test('a Takeout is learned by its labels, once, and one undo takes all of it back', async () => {
  const junco = forThisTest(await openJunco());
  const [corrected, twice] = [ham(), spam()];
  await junco.run('learn', 'spam', junco.save([corrected]));
  const all = mbox(
    labelled('Spam', spam({ from: 'ida@friends.test' })),
    ...[corrected, twice, ...many(3, ham)].map((raw) => labelled('Inbox,Opened', raw)),
    ...[twice, spam()].map((raw) => labelled('Spam,Unread', raw)),
    labelled('Trash', spam()),
    labelled('Drafts', sent('nobody@friends.test')),
    labelled('Sent', sent('ida@friends.test')),
  );
  const zip = zipSync({ 'Takeout/Mail/All mail Including Spam and Trash.mbox': Buffer.from(all) });
  const path = join(folderWith({ 'takeout.zip': zip }), 'takeout.zip');

  expect(await junco.run('import', path, '--dry-run')).toMatch(/1 in Trash[^]*Would learn 4 good messages and 3 spam/);
  expect(await lessonsOf(junco)).toEqual({ ham: 0, spam: 1 });
  const skipped = { trash: 1, draft: 1, copies: 1, known: 1, trusted: 1 };
  expect(await junco.json('import', path)).toMatchObject({ ham: 3, spam: 2, allowed: 1, skipped });
  expect(await junco.json('import', path)).toMatchObject({ ham: 0, spam: 0, allowed: 0, undoId: null });
  expect(await lessonsOf(junco)).toEqual({ ham: 3, spam: 3 });
  expect(await junco.run('whitelist', 'list')).toContain('ida@friends.test');

  expect(await junco.run('undo')).toContain('Imported 3 good messages, 2 spam and 1 address');
  expect(await lessonsOf(junco)).toEqual({ ham: 0, spam: 1 });
  expect([await junco.json('whitelist', 'list'), await junco.json('address', 'list')]).toEqual([[], []]);
});

test('through a running agent, an import takes the newest mail, and its undo keeps a later correction', async () => {
  const junco = forThisTest(await openJunco());
  await junco.run('config', 'set', 'trainingLimit', '2');
  await junco.start();
  const dated = (year) =>
    ham({ subject: `From ${year}` })
      .toString()
      .replace(/^Date: .*/m, `Date: 1 May ${year} 10:00`);
  const [old, newer, newest] = [2019, 2020, 2021].map(dated);
  const maildir = folderWith({ 'cur/1': newer, 'cur/2': old, 'cur/3': newest, '.Junk/cur/4': spam() });
  const { undoId, ...counts } = await junco.json('import', maildir);
  expect(counts).toMatchObject({ ham: 2, spam: 1, skipped: { older: 1 } });
  expect(await junco.json('forget', join(maildir, 'cur/2'))).toEqual({ forgotten: 0 });

  await junco.run('learn', 'spam', join(maildir, 'cur/3'));
  await junco.run('undo', String(undoId));
  expect(await lessonsOf(junco)).toEqual({ ham: 0, spam: 1 });
  await junco.run('undo');
  expect(await lessonsOf(junco)).toEqual({ ham: 0, spam: 0 });
});

test('a path that cannot be read stops an import before anything is learned', async () => {
  const junco = forThisTest(await openJunco());
  const folder = folderWith({ Inbox: mbox(ham()), 'old.pst': '!BDN' });
  const refused = await junco.attempt(['import', join(folder, 'Inbox'), join(folder, 'old.pst')]);
  expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining('old.pst: This is an Outlook data file') });
  const cut = folderWith({ Inbox: mbox(ham()), 'Junk.gz': gzipSync(Buffer.from(mbox(spam()))).subarray(0, 60) });
  expect(await junco.attempt(['import', cut])).toMatchObject({ code: 1, stderr: expect.stringContaining('cut off') });
  expect(await lessonsOf(junco)).toEqual({ ham: 0, spam: 0 });
});

test('an import learns mail whose wrong lesson was undone, and run again it adds nothing', async () => {
  const junco = forThisTest(await openJunco());
  const overTheYears = (write) =>
    many(200, write).map((raw, at) =>
      raw.toString().replaceAll(/\d\d \w{3} \d{4}/g, `01 May ${2000 + Math.floor(at / 10)}`),
    );
  const misfiled = ham({ from: 'eva@elsewhere.test' });
  const folder = folderWith({ Inbox: mbox(...overTheYears(ham)), Junk: mbox(...overTheYears(spam), misfiled) });
  await junco.run('learn', 'ham', '--force', folder);
  await junco.run('undo');
  expect(await junco.json('import', folder)).toMatchObject({ ham: 200, spam: 200, skipped: { legitimate: 1 } });
  expect(await junco.json('import', folder)).toMatchObject({ ham: 0, spam: 0, undoId: null });
});

test('learn ham skips what its input marks as spam, unless it is named or forced', async () => {
  const junco = forThisTest(await openJunco());
  const folder = folderWith({
    'Maildir/cur/1': ham(),
    'Maildir/.Junk/cur/2': spam(),
    'Maildir/.Junk/cur/3': ham(),
    'all.mbox': mbox(labelled('Inbox', ham()), labelled('Spam', spam())),
    'mistaken for spam/4.eml': ham(),
  });
  const learn = (...args) => junco.run('learn', 'ham', ...args.map((arg) => arg.replace(/^(?!--)/, `${folder}/`)));
  expect(await learn('Maildir', 'all.mbox')).toMatch(/Learned 2 messages as ham.\nSkipped 3 messages marked as spam/);
  expect(await learn('Maildir/.Junk/cur/2', 'Maildir/.Junk/cur/3')).toContain('Skipped 2 messages marked as spam');
  for (const chosen of ['Maildir/.Junk/cur/3', 'mistaken for spam'])
    expect(await learn(chosen)).toBe('Learned 1 message as ham.\n');
  expect(await learn('all.mbox', '--force')).toBe('Learned 1 message as ham; 1 already known.\n');
});

test('learn takes a folder of an account, marks nothing read, and is undone as one', async () => {
  const { person, junco } = await setSceneWithAccount();
  await person.deliver(many(3, spam), 'Trash');
  await person.deliver([spam()], 'Junk');
  expect(await junco.json('learn', 'spam', '--folder', 'trash')).toMatchObject({ learned: 3 });
  expect(await junco.json('learn', 'ham', '--folder', 'Junk')).toMatchObject({ learned: 0, markedAsSpam: 1 });
  expect(await lessonsOf(junco)).toEqual(trainedPlus({ spam: 3 }));
  expect((await person.list('Trash')).flatMap(({ flags }) => [...flags])).not.toContain('\\Seen');
  expect((await junco.attempt(['learn', 'spam', '--folder', 'Nowhere'])).stderr).toContain('no folder called Nowhere');
  await junco.run('undo');
  expect(await lessonsOf(junco)).toEqual(trainedPlus({}));
});
