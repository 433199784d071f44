import { expect, test } from 'vitest';
import type { Scored } from '../../shared/replies.ts';
import { HOUR, WEEK } from '../../shared/time.ts';
import { setClockBack } from '../rigs/clock.ts';
import { startFaultProxy } from '../rigs/fault-proxy.ts';
import { ham, many, message, spam } from '../rigs/messages.ts';
import { inReview, subjectOf } from '../rigs/review.ts';
import { forThisTest, seeSpamMoved, setScene, setSceneWithAccount, trainedPlus } from '../rigs/scene.ts';
import { waitFor } from '../../scripts/rigs/wait-for.ts';

const wordsOf = (raw: Buffer) => String(raw).trimEnd().split('\r\n').at(-1)!.split(' ');

/** Good mail with so many of its 35 words taken from a spam. Some such blend is unsure. */
function blend(spamWords: number) {
  const words = [...wordsOf(spam()).slice(0, spamWords), ...wordsOf(ham()).slice(spamWords)];
  return message({ subject: `Blend ${spamWords}`, body: words.join(' ') });
}

test('mail rescued while the computer slept stays and is listed, though the connection survived', async () => {
  const { person, junco } = await setSceneWithAccount();
  const agent = await junco.start();
  await seeSpamMoved(person);
  await waitFor(async () => (await junco.history())[0]?.kind === 'move');
  const rescued = spam();
  agent.child.kill('SIGSTOP');
  await person.deliver([rescued], 'Junk');
  await person.drag(rescued, 'Junk', 'INBOX');
  agent.child.kill('SIGCONT');

  await waitFor(async () => (await junco.json('review', '--all')).total === 2);
  expect(await person.foldersOf(rescued)).toEqual(['INBOX']);
  expect(await inReview(junco, 'spared', [rescued])).toHaveLength(1);
  await seeSpamMoved(person);
  expect(await person.foldersOf(rescued)).toEqual(['INBOX']);
});

test('each UID that Junk skips holds back one spam at most, for review, until skipping proves a habit', async () => {
  const { dovecot, login, person, junco } = await setSceneWithAccount();
  async function heldBackAfterGap(skipped: number, delivered: number) {
    dovecot.skipUids(login, 'Junk', skipped);
    const messages = many(delivered, spam);
    await person.deliver(messages);
    await junco.catchUp();
    return person.among('INBOX', messages);
  }
  const amongMany = await heldBackAfterGap(1, 4);
  expect(amongMany.length).toBeLessThanOrEqual(1);

  // Those moves left no gap, so a new row of looks begins here.
  const heldBack = [...amongMany];
  for (const count of [1, 2, 1]) heldBack.push(...(await heldBackAfterGap(count, count)));
  expect(heldBack).toHaveLength(amongMany.length + 4);
  expect(await heldBackAfterGap(1, 1), 'the fourth look in a row with a gap').toHaveLength(0);
  expect(await inReview(junco, 'spared', heldBack)).toHaveLength(heldBack.length);
});

test('spam that is flagged, answered or read after it was fetched does not move', async () => {
  const { login, person, junco } = await setScene();
  const proxy = forThisTest(await startFaultProxy(login));
  await junco.addAccount(proxy.login);
  const [flagged, answered, read, untouched] = many(4, spam);
  await person.deliver([flagged, answered, read, untouched]);
  proxy.after = async ({ line }) => {
    if (!line.includes('BODY.PEEK[]')) return;
    proxy.after = null;
    await person.flag(flagged, 'INBOX', '\\Flagged');
    await person.flag(answered, 'INBOX', '\\Answered');
    await person.flag(read, 'INBOX', '\\Seen');
  };
  await junco.catchUp();
  expect(await person.list('Junk')).toHaveLength(1);
  expect(await person.foldersOf(untouched)).toEqual(['Junk']);
  expect(await inReview(junco, 'spared', [read])).toHaveLength(1);
});

test('$NotJunk on a delivery keeps it from neither moving nor review, alone or with $Junk', async () => {
  const { person, junco } = await setSceneWithAccount();
  const blends = Array.from({ length: 36 }, (_, spamWords) => blend(spamWords));
  const lines = (await junco.run('check', '--json', junco.save(blends))).trim().split('\n');
  const scored = lines.map((line): Scored => JSON.parse(line));
  const doubtful = scored.filter(({ verdict }) => verdict === 'unsure').sort((a, b) => a.score - b.score);
  const unsure = blends.filter((raw) => subjectOf(raw) === doubtful[doubtful.length >> 1].subject);
  await person.deliver([spam(), ...unsure], 'INBOX', { flags: ['$NotJunk'] });
  await person.deliver([spam()], 'INBOX', { flags: ['$NotJunk', '$Junk'] });
  await junco.catchUp();
  expect(await person.list('Junk')).toHaveLength(2);
  expect(await person.list('INBOX')).toMatchObject([{ flags: ['$NotJunk', 'junco-unsure'] }]);
  expect(await inReview(junco, 'unsure', unsure)).toHaveLength(1);
});

test('spam that was already read is listed, and when all of it is, status names the setting that moves it', async () => {
  const { person, junco } = await setSceneWithAccount();
  async function deliverRead(count: number) {
    const messages = many(count, spam);
    await person.deliver(messages, 'INBOX', { flags: ['\\Seen'] });
    await junco.catchUp();
    return messages;
  }
  const read = await deliverRead(4);
  expect(await inReview(junco, 'spared', read)).toHaveLength(4);
  expect(await junco.run('status')).not.toContain('moveRead');
  await deliverRead(1);
  expect(await person.list('Junk')).toEqual([]);
  expect((await junco.attempt(['status'])).stdout).toMatch(/junco\s+config\s+set\s+moveRead\s+true/);

  await junco.run('config', 'set', 'moveRead', 'true');
  const flagged = spam();
  await person.deliver([flagged], 'INBOX', { flags: ['\\Seen', '\\Flagged'] });
  expect(await person.among('Junk', await deliverRead(1))).toHaveLength(1);
  expect(await person.foldersOf(flagged)).toEqual(['INBOX']);
  expect(await junco.run('status')).not.toContain('moveRead');
});

test('good-looking mail found in Junk teaches spam after a week if it was read, and never if it was not', async () => {
  const clock = forThisTest(setClockBack(0));
  const { person, junco } = await setSceneWithAccount();
  const junkedOnPhone = ham({ from: 'news@parish.test' });
  await person.deliver([junkedOnPhone]);
  await person.flag(junkedOnPhone, 'INBOX', '\\Seen');
  await person.drag(junkedOnPhone, 'INBOX', 'Junk');
  await person.deliver([ham({ from: 'aunt@family.test' })], 'Junk');
  await junco.catchUp();
  expect(await junco.lessons()).toEqual(trainedPlus({}));

  clock.advance(WEEK + HOUR);
  await junco.catchUp();
  expect(await junco.lessons()).toEqual(trainedPlus({ spam: 1 }));
});
