import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { type MailClient, openMailClient } from '../../scripts/rigs/mail-client.ts';
import { waitFor } from '../../scripts/rigs/wait-for.ts';
import { SAME_DELIVERY } from '../../agent/sync/recall.ts';
import { DAY, HOUR } from '../../shared/time.ts';
import { expectIntact, expectSettled } from '../rigs/invariants.ts';
import type { Junco } from '../rigs/junco.ts';
import { ham, many, READER, spam } from '../rigs/messages.ts';
import {
  forThisTest,
  seeSpamMoved,
  setScene,
  setSceneWithAccount,
  trainedPlus,
  waitForLessons,
} from '../rigs/scene.ts';

const ago = (ms: number) => new Date(Date.now() - ms);

const withMessageId = (raw: Buffer, id: string | null) =>
  Buffer.from(raw.toString().replace(/^Message-ID: .*\r\n/m, id ? `Message-ID: ${id}\r\n` : ''));

const dragsLearned = async (junco: Junco) =>
  (await junco.history())
    .filter(({ origin }) => origin === 'drag')
    .map(({ label }) => String(label))
    .sort();

async function copyAndFlag(person: MailClient, raw: Buffer, from: string, to: string) {
  await person.copy(raw, from, to);
  await person.flag(raw, from, '\\Deleted');
}

async function expunge(person: MailClient, raw: Buffer, folder: string) {
  await person.flag(raw, folder, '\\Deleted');
  await (await person.connected()).mailboxClose();
}

/** Uploads the message with today's date and removes the original, as clients do between accounts. */
async function uploadAgain(person: MailClient, raw: Buffer, from: string, to: string, recipient = person) {
  await recipient.deliver([raw], to);
  await expunge(person, raw, from);
}

async function setSceneWithTwoAccounts() {
  const scene = await setSceneWithAccount();
  await scene.junco.addAccount(scene.dovecot.logins[1], 'second');
  return { ...scene, second: forThisTest(openMailClient(scene.dovecot.logins[1])) };
}

test.each([
  ['copy and flag', copyAndFlag, ['INBOX', 'Junk'], ['INBOX', 'Junk']],
  ['uploading again', uploadAgain, ['Junk'], ['INBOX']],
])(
  'a move by %s is learned once in each direction, with the agent running or stopped',
  async (_, move, foldersOfJunked, foldersOfRescued) => {
    const { person, junco } = await setSceneWithAccount();
    const [whileOff, whileOn] = [0, 1].map(() => ({ junked: ham(), rescued: spam() })) as [Pair, Pair];
    const moveBoth = async ({ junked, rescued }: Pair) => {
      await move(person, junked, 'INBOX', 'Junk');
      await move(person, rescued, 'Junk', 'INBOX');
    };
    await person.deliver([whileOff, whileOn].flatMap(Object.values));
    await junco.catchUp();

    await moveBoth(whileOff);
    const agent = await junco.start();
    expect(await junco.lessons()).toEqual(trainedPlus({ ham: 1, spam: 1 }));
    await moveBoth(whileOn);
    await waitForLessons(junco, { ham: 2, spam: 2 });
    await agent.stop();

    await expectSettled(person, junco);
    for (const { junked, rescued } of [whileOff, whileOn]) {
      expect((await person.foldersOf(junked)).sort()).toEqual(foldersOfJunked);
      expect((await person.foldersOf(rescued)).sort()).toEqual(foldersOfRescued);
    }
    expect(await dragsLearned(junco)).toEqual(['ham', 'ham', 'spam', 'spam']);
  },
);
type Pair = Record<'junked' | 'rescued', Buffer>;

test('a shared or missing Message-ID confuses no two messages, and a rescued one’s protects no spam', async () => {
  const { person, junco } = await setSceneWithAccount();
  const id = '<same@relay.example.net>';
  const [kept, rescued, left, reuser] = [ham(), ham(), spam(), spam()].map((raw) => withMessageId(raw, id));
  const [namelessRescued, namelessLeft] = [ham(), spam()].map((raw) => withMessageId(raw, null));
  const all = [kept, rescued, left, namelessRescued, namelessLeft];
  await person.deliver([rescued, namelessRescued], 'Junk');
  await person.deliver([kept, left, namelessLeft]);
  await junco.catchUp();
  expect(await person.among('INBOX', all)).toEqual([kept]);

  await person.drag(rescued, 'Junk', 'INBOX');
  await person.drag(namelessRescued, 'Junk', 'INBOX');
  await junco.catchUp();
  await person.deliver([reuser]);
  await junco.catchUp();
  expect(await person.among('Junk', [...all, reuser])).toEqual([left, namelessLeft, reuser]);
  expect(await junco.lessons()).toEqual(trainedPlus({ ham: 2 }));
  await expectIntact(person, [...all, reuser]);
});

async function sendBackAsRival(person: MailClient, raw: Buffer) {
  await person.flag(raw, 'INBOX', 'Junk');
  await person.drag(raw, 'INBOX', 'Junk');
}

const seeRivalWarning = (junco: Junco) =>
  waitFor(async () => expect((await junco.status()).accounts[0]?.warnings.join()).toMatch(/Another filter/), 10);

test('when another filter sends rescued mail straight back, the ham label stays and status warns', async () => {
  const { person, junco } = await setSceneWithAccount();
  await junco.start();
  const rescued = await seeSpamMoved(person);
  await person.drag(rescued, 'Junk', 'INBOX');
  await waitForLessons(junco, { ham: 1 });
  await sendBackAsRival(person, rescued);
  await seeRivalWarning(junco);
  expect(await junco.lessons()).toEqual(trainedPlus({ ham: 1 }));
  expect(await junco.json('whitelist', 'list')).toMatchObject([{ source: 'rescue', suppressed: false }]);
  await expectIntact(person, [rescued]);
});

test('status warns of another filter that is too quick for the rescue to be seen', async () => {
  const { person, junco } = await setSceneWithAccount();
  const rescued = spam();
  await person.deliver([rescued]);
  await junco.catchUp();
  const agent = await junco.start();
  agent.child.kill('SIGSTOP');
  await person.drag(rescued, 'Junk', 'INBOX');
  await sendBackAsRival(person, rescued);
  agent.child.kill('SIGCONT');
  await seeRivalWarning(junco);
  expect(await junco.lessons()).toEqual(trainedPlus({}));
});

test('a rescue by way of Trash is learned once, and only when the message leaves Trash', async () => {
  const { person, junco } = await setSceneWithAccount();
  await junco.start();
  const rescued = await seeSpamMoved(person);
  await person.drag(rescued, 'Junk', 'Trash');
  const later = await seeSpamMoved(person);
  expect(await junco.lessons()).toEqual(trainedPlus({}));
  await person.drag(rescued, 'Trash', 'INBOX');
  await waitForLessons(junco, { ham: 1 });
  expect(await person.among('INBOX', [rescued, later])).toEqual([rescued]);
  await expectIntact(person, [rescued, later]);
});

test('mail that the provider junked and that was rescued while the agent was off stays in the inbox', async () => {
  const { person, junco } = await setSceneWithAccount();
  const [alone, amongSpam, fresh] = [spam(), spam(), many(2, spam)];
  await person.deliver([alone], 'Junk');
  await person.drag(alone, 'Junk', 'INBOX');
  await junco.catchUp();

  await person.deliver([amongSpam], 'Junk', { date: ago(HOUR / 6) });
  await person.deliver(fresh);
  await copyAndFlag(person, amongSpam, 'Junk', 'INBOX');
  await junco.catchUp();
  expect(await person.among('INBOX', [alone, amongSpam, ...fresh])).toEqual([alone, amongSpam]);
  await expectSettled(person, junco);
});

test('what Junco itself junked is not mistaken for an unseen rescue when it leaves Junk', async () => {
  const { person, junco } = await setSceneWithAccount();
  const [deleted, fresh, unseenRescue] = [spam(), spam(), spam()];
  await person.deliver([deleted]);
  await junco.catchUp();
  await person.empty('Junk');
  await person.deliver([fresh]);
  await junco.catchUp();
  expect(await person.foldersOf(fresh)).toEqual(['Junk']);

  await person.deliver([unseenRescue], 'Junk');
  for (const raw of [fresh, unseenRescue]) await person.drag(raw, 'Junk', 'INBOX');
  await junco.catchUp();
  expect(await person.list('Junk')).toEqual([]);
});

test('a drag there and back while the agent is off teaches nothing and moves nothing', async () => {
  const { person, junco } = await setSceneWithAccount();
  const [good, junk] = [ham(), spam()];
  await person.deliver([good, junk]);
  await junco.catchUp();
  await person.drag(good, 'INBOX', 'Junk');
  await person.drag(good, 'Junk', 'INBOX');
  await person.drag(junk, 'Junk', 'INBOX');
  await sendBackAsRival(person, junk);

  await expectSettled(person, junco);
  expect(await junco.lessons()).toEqual(trainedPlus({}));
});

test('old mail imported into the inbox is neither moved, tagged nor learned', async () => {
  const { person, junco } = await setSceneWithAccount();
  const [whileOff, whileOn] = [[ham(), spam()], many(3, spam)];
  await person.deliver(whileOff, 'INBOX', { date: ago(400 * DAY) });
  await junco.start();
  await person.deliver(whileOn, 'INBOX', { date: ago(DAY) });
  const fresh = await seeSpamMoved(person);

  expect((await person.list('INBOX')).map(({ flags }) => flags)).toEqual([[], [], [], [], []]);
  expect(await junco.lessons()).toEqual(trainedPlus({}));
  await expectIntact(person, [...whileOff, ...whileOn, fresh]);
});

test('a message delivered to two accounts is judged in each, and is one lesson', async () => {
  const { person, second, junco } = await setSceneWithTwoAccounts();
  const [inBoth, junkedInOne, missed] = [spam(), spam(), ham()];
  await person.deliver([junkedInOne], 'Junk');
  await person.deliver([inBoth, missed]);
  await second.deliver([inBoth, junkedInOne, missed]);
  await junco.catchUp();
  for (const owner of [person, second]) {
    expect(await owner.among('INBOX', [inBoth, junkedInOne, missed])).toEqual([missed]);
    await owner.drag(missed, 'INBOX', 'Junk');
    await owner.drag(inBoth, 'Junk', 'INBOX');
  }
  await junco.catchUp();
  expect(await dragsLearned(junco)).toEqual(['ham', 'spam']);
  for (const owner of [person, second]) expect(await owner.foldersOf(inBoth)).toEqual(['INBOX']);
});

test('a rescue into another account’s inbox is learned and stays, with the agent running or stopped', async () => {
  const { person, second, junco } = await setSceneWithTwoAccounts();
  const [whileOff, whileOn] = [spam(), spam()];
  await person.deliver([whileOff, whileOn]);
  await junco.catchUp();
  await sleep(SAME_DELIVERY);

  await uploadAgain(person, whileOff, 'Junk', 'INBOX', second);
  await junco.start();
  expect(await second.foldersOf(whileOff)).toEqual(['INBOX']);
  await uploadAgain(person, whileOn, 'Junk', 'INBOX', second);
  await waitForLessons(junco, { ham: 2 });
  expect(await second.among('INBOX', [whileOff, whileOn])).toHaveLength(2);
  await expectIntact(person, []);
});

test('5,000 messages dragged to Junk by mistake and back leave scores and whitelist as they were', async () => {
  const { dovecot, login, person, junco } = await setScene();
  const friend = 'friend@partner.test';
  const half = () => [ham({ from: friend }), ...many(2499, ham)];
  dovecot.seed(login, 'Sent', [ham({ from: READER, to: friend })]);
  dovecot.seed(login, 'INBOX', half(), { flags: ['\\Seen'], date: ago(30 * DAY) });
  dovecot.seed(login, 'INBOX', half(), { flags: ['\\Seen'], date: ago(DAY) });
  await junco.run('config', 'set', 'trainingLimit', '2500');
  await junco.addAccount(login);
  const probes = junco.save([...many(10, ham), ...many(10, spam), ham({ subject: 'Claim your free prize' })]);
  const state = () =>
    Promise.all([junco.lessons(), junco.run('check', '--json', probes), junco.json('whitelist', 'list')]);
  async function dragAll(from: string, to: string) {
    const client = await person.connected();
    await client.mailboxOpen(from);
    await client.messageMove('1:*', to);
    await junco.catchUp();
  }
  const before = await state();
  expect(before[0]).toEqual(trainedPlus({ ham: 2500 }));

  await dragAll('INBOX', 'Junk');
  expect(await junco.lessons()).toEqual(trainedPlus({ spam: 5000 }));
  expect(await junco.json('whitelist', 'list')).toMatchObject([{ entry: friend, suppressed: true }]);
  await dragAll('Junk', 'INBOX');
  expect(await state()).toEqual(before);
  expect(await (await person.connected()).status('INBOX', { messages: true })).toMatchObject({ messages: 5000 });
});
