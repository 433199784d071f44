import { expect, test } from 'vitest';
import type { Replies, ScanResult } from '../../shared/replies.ts';
import { ham, many, spam } from '../rigs/messages.ts';
import { setSceneWithAccount } from '../rigs/scene.ts';

test('why explains mail that moved and mail that stayed, even with the server away', async () => {
  const { dovecot, person, junco } = await setSceneWithAccount();
  const kept = ham({ from: 'ann@village.test', subject: 'ÉTÉ picnic rota' });
  await person.deliver([kept, spam({ from: 'win@deals.test' })]);
  await junco.catchUp();

  const found: Replies['why'] = await junco.json('why', 'rota', 'été');
  const { verdict, score } = await junco.json('check', junco.save([kept]));
  expect(found).toMatchObject({ total: 1, messages: [{ folder: 'INBOX', history: [], now: { verdict, score } }] });
  expect(found.messages[0]?.now?.reasons).not.toEqual([]);
  const account = found.messages[0]?.account?.toUpperCase() ?? '';
  const moved = await junco.run('why', 'Prize Desk <WIN@deals.test>', '--account', account);
  expect(moved).toMatch(
    /folder Junk\.\s+Junco moved it to Junk\.[^]*It looks like spam[^]*Worded like spam: "[^]*Moved from INBOX to Junk/,
  );
  expect(await junco.json('history', '--search', 'WIN@', '--kind', 'Move', '--account', account)).toHaveLength(1);
  expect(await person.list('INBOX')).toMatchObject([{ flags: expect.not.arrayContaining(['\\Seen']) }]);

  await dovecot.stop();
  expect(await junco.run('why', moved.slice(0, 8))).toMatch(/Junco moved it to Junk[^]*could not be read again/);
});

test('scan leaves out the messages named, and moves nothing if an id is wrong', async () => {
  const { person, junco } = await setSceneWithAccount();
  const [stays, others] = [spam({ from: 'stay@deals.test' }), many(2, spam)];
  await person.deliver([stays, ...others], 'INBOX', { flags: ['\\Seen'] });
  const id = /(\w{8}) +\d+ {2}stay@/.exec(await junco.run('scan', 'inbox'))?.[1] ?? '';

  const refused = await junco.attempt(['scan', '--apply', '--except', id, '00000000']);
  expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining('00000000') });
  expect(await person.list('Junk')).toEqual([]);
  await junco.run('scan', '--apply', '--except', id.toUpperCase());
  expect(await person.foldersOf(stays)).toEqual(['INBOX']);
  const inJunk: ScanResult[] = await junco.json('scan', 'jUNK');
  expect(inJunk).toMatchObject([{ folder: 'Junk', scanned: 2 }]);
});

test('a copy names the day on which its original was junked, and the original is no copy of itself', async () => {
  const { person, junco } = await setSceneWithAccount();
  const body =
    'Our agency writes essays for students overnight. Every paper passes plagiarism detectors, and revisions cost nothing.';
  const original = ham({ body });
  await person.deliver([original], 'INBOX');
  await junco.catchUp();
  await person.flag(original, 'INBOX', '\\Seen');
  await person.drag(original, 'INBOX', 'Junk');
  await junco.catchUp();

  const own = await junco.run('check', junco.save([original]));
  expect(own).toContain('You said that it is spam.');
  expect(own).not.toMatch(/nearly the same/i);
  const today = new Date().toLocaleDateString('en-GB', { weekday: 'long' });
  expect(await junco.run('check', junco.save([ham({ body })]))).toContain(`the spam that you junked on ${today}`);
});

test('good mail in look-alike letters keeps its score and gets a caution', async () => {
  const { junco } = await setSceneWithAccount();
  const scored = await junco.json('check', junco.save([ham({ subject: 'Yоur gаrden wаllet' })]));
  expect(scored).toMatchObject({ verdict: 'ham', cautions: [expect.stringContaining('look-alike letters')] });
  expect(scored.summary).toContain('may not be what it seems');
});
