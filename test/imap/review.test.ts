import { expect, test } from 'vitest';
import { findAgent } from '../../agent/cli/agent-client.ts';
import { homeUnder } from '../../agent/store/home.ts';
import { ham, many, spam } from '../rigs/messages.ts';
import { setSceneWithAccount, trainedPlus } from '../rigs/scene.ts';

test('a close call can be read, with its own date and no live link, and stays unread', async () => {
  const { person, junco } = await setSceneWithAccount();
  const written = ham({
    from: 'Choir Desk <desk@village.test>',
    headers: { 'Authentication-Results': 'mx.example.org; dmarc=fail' },
  }).toString();
  const dated = written.replace(/^Date: .*/m, 'Date: Tue, 03 Mar 2026 10:00:00 +0000');
  await person.deliver([Buffer.from(`${dated}\r\nSee https://rota.example/a \x1b[2J\r\n`)], 'Junk');
  await junco.catchUp();
  const [{ identity, account }] = (await junco.json('review')).items;
  const heading = { senderName: 'Choir Desk', date: Date.UTC(2026, 2, 3, 10) };

  const shown = await junco.json('review', 'show', identity.slice(0, 8));
  expect(shown).toMatchObject({
    ...heading,
    linkHosts: ['rota.example'],
    cautions: [expect.stringContaining('may be forged')],
  });
  expect(shown.text).toContain('\n\nSee https[:]//rota.example/a \uFFFD[2J');
  expect(shown.reasons).not.toEqual([]);
  expect(await junco.run('review', 'SHOW', identity)).toContain('| See https[:]//');

  await junco.start();
  const call = await findAgent(homeUnder(junco.home));
  await call('reviewMessage', { identity, account });
  expect(await call('reviewHeadings', { items: [{ identity, account }] })).toMatchObject([heading]);
  expect([...(await person.list('Junk'))[0].flags]).not.toContain('\\Seen');
});

test('clear catches are not listed, and one undo takes back "the rest are spam"', async () => {
  const { person, junco } = await setSceneWithAccount();
  const [caught, spared] = [many(5, spam), spam()];
  await person.deliver([...caught, spared]);
  await person.flag(spared, 'INBOX', '\\Seen');
  await person.deliver(many(11, ham), 'Junk');
  await junco.catchUp();
  expect((await junco.json('review', '--all')).total).toBe(17);
  expect((await junco.json('review')).total).toBe(12);
  await expect(junco.run('review', 'spam', '--rest')).rejects.toThrow('--yes');

  expect(await junco.json('review', 'spam', '--rest', '--yes')).toMatchObject({ settled: 12, moved: 1, skipped: [] });
  expect(await person.foldersOf(spared)).toEqual(['Junk']);
  expect((await junco.json('review')).total).toBe(0);

  await junco.run('undo');
  expect(await junco.lessons()).toEqual(trainedPlus({}));
  expect(await person.foldersOf(spared)).toEqual(['INBOX']);
});

test('"the rest are spam" skips what was rescued meanwhile, and tuning lists what it counts', async () => {
  const { person, junco } = await setSceneWithAccount();
  await person.deliver([ham()], 'Junk');
  await junco.catchUp();
  await junco.start();
  const call = await findAgent(homeUnder(junco.home));
  const [{ identity, account }] = (await call('review', { limit: 9 })).items;
  await call('settle', { label: 'ham', identity, account });
  const rest = await call('settleRest', { items: [{ identity, account }] });
  expect(rest).toMatchObject({ settled: 0, skipped: [{ identity }], undoIds: [] });

  await call('learn', { label: 'ham', messages: [{ source: '', raw: spam({ subject: 'Jackpot winner' }) }] });
  await call('learn', { label: 'spam', messages: [{ source: '', raw: ham({ subject: 'Garden rota' }) }] });
  const { caution, hamMoved } = (await call('tuning', {})).steps.at(-1);
  const listed = await call('tuningMessages', { caution });
  expect(listed.hamMoved).toHaveLength(hamMoved);
  expect(listed).toMatchObject({ hamMoved: [{ subject: 'Jackpot winner' }], spamMissed: [{ subject: 'Garden rota' }] });
});
