import { expect, test } from 'vitest';
import { findAgent } from '../../agent/cli/agent-client.ts';
import { homeUnder } from '../../agent/store/home.ts';
import { waitFor } from '../../scripts/rigs/wait-for.ts';
import { startFaultProxy } from '../rigs/fault-proxy.ts';
import { ham, spam } from '../rigs/messages.ts';
import { forThisTest, seeSpamMoved, setScene, setSceneWithAccount, trainedPlus } from '../rigs/scene.ts';

async function running() {
  const scene = await setSceneWithAccount();
  await scene.junco.start();
  return { ...scene, call: await findAgent(homeUnder(scene.junco.home)) };
}

test('Spam teaches once and moves, and one undo takes back both', async () => {
  const { person, junco, call } = await running();
  const raw = ham();
  const messages = [{ source: 'one', raw }];
  await person.deliver([raw]);
  await seeSpamMoved(person);

  const { taught, undoIds } = await call('teach', { label: 'spam', messages, move: true });
  expect(taught[0].after).toBeGreaterThan(taught[0].before);
  expect(await person.foldersOf(raw)).toEqual(['Junk']);
  await seeSpamMoved(person);
  expect(await junco.lessons()).toEqual(trainedPlus({ spam: 1 }));
  expect(await call('activity', { days: 7 })).toMatchObject([{ caught: 2, missed: 1, rescued: 0 }]);
  expect((await call('inspect', { messages })).undoIds.toSorted((a, b) => a - b)).toEqual(undoIds);

  await call('undo', { ids: undoIds });
  expect(await person.foldersOf(raw)).toEqual(['INBOX']);
  await seeSpamMoved(person);
  expect(await junco.lessons()).toEqual(trainedPlus({}));
});

test('Spam on mail that the server has not yet announced moves it, and undo brings it back', async () => {
  const { person, junco, call } = await running();
  await seeSpamMoved(person);
  const [missed, blatant] = [ham(), spam()];
  await person.deliver([missed, blatant]);
  const messages = [missed, blatant].map((raw, index) => ({ source: String(index), raw }));

  const { taught, undoIds } = await call('teach', { label: 'spam', messages, move: true });
  expect(taught[0].moved).toBe(true);
  expect(await person.foldersOf(missed)).toEqual(['Junk']);
  expect(await person.foldersOf(blatant)).toEqual(['Junk']);

  await call('undo', { ids: undoIds });
  expect(await person.foldersOf(missed)).toEqual(['INBOX']);
  expect(await junco.lessons()).toEqual(trainedPlus({}));
});

test('Not spam on mail that the server has not yet announced leaves it where it is', async () => {
  const { person, junco } = await setSceneWithAccount({ capabilities: 'IMAP4rev1 UIDPLUS MOVE' });
  await junco.run('config', 'set', 'pollSeconds', '3600');
  await junco.start();
  const call = await findAgent(homeUnder(junco.home));
  const raw = spam();
  await person.deliver([raw]);
  const [delivered] = await person.list('INBOX');

  const { taught } = await call('teach', { label: 'ham', messages: [{ source: 'one', raw }], move: true });
  expect(taught).toMatchObject([{ moved: false }]);
  expect(await person.list('INBOX')).toEqual([delivered]);
  const { history } = await call('inspect', { messages: [{ source: 'one', raw }] });
  expect(history).toMatchObject([{ kind: 'lesson', label: 'ham', account: 'main' }]);
  expect(await junco.json('whitelist', 'list')).toEqual([]);
});

test('in watch mode, the mail client’s move back after an undo teaches nothing', async () => {
  const { person, junco } = await setSceneWithAccount();
  await junco.run('account', 'set', 'main', '--mode', 'watch');
  await junco.start();
  const call = await findAgent(homeUnder(junco.home));
  const [raw, later] = [ham(), ham()];
  await person.deliver([raw]);
  const { undoIds } = await call('teach', { label: 'spam', messages: [{ source: 'one', raw }], move: true });
  await person.drag(raw, 'INBOX', 'Junk');

  await call('undo', { ids: undoIds, clientMoved: true });
  await person.drag(raw, 'Junk', 'INBOX');
  await person.deliver([later]);
  await waitFor(async () => (await call('inspect', { messages: [{ source: 'later', raw: later }] })).account !== null);
  expect(await junco.lessons()).toEqual(trainedPlus({}));
  expect(await junco.json('whitelist', 'list')).toEqual([]);
});

test('the agent finds a drag’s lesson, and takes the drag back for a mail client that cannot', async () => {
  const { person, junco, call } = await running();
  const raw = await seeSpamMoved(person);
  const messageIds = [/^Message-ID: <(.+)>/im.exec(raw.toString())![1]];
  await person.drag(raw, 'Junk', 'INBOX');
  const { identity, historyId } = await waitFor(
    async () => (await call('dragLessons', { label: 'ham', since: 0, messageIds }))[0] ?? false,
  );

  await call('undo', { ids: [historyId], clientMoved: true });
  expect(await call('moveBack', { moves: [{ identity, side: 'spam', path: 'Junk' }] })).toEqual([identity]);
  await seeSpamMoved(person);
  expect(await person.foldersOf(raw)).toEqual(['Junk']);
  expect(await junco.lessons()).toEqual(trainedPlus({}));
});

test('Block sender takes one true address, and its undo puts both lists back', async () => {
  const { login, call } = await running();
  await call('whitelistAdd', { entries: ['shop@gmail.com'] });
  await call('blockAdd', { entries: ['old@deals.test'] });
  const forged = Buffer.concat([
    Buffer.from('Authentication-Results: mx.example.org; dmarc=fail header.from=bank.test\r\n'),
    spam({ from: 'help@bank.test' }),
  ]);
  const others = ['shop@gmail.com', 'old@deals.test', '*@deals.test', login.user].map((from) => spam({ from }));
  const messages = [forged, ...others].map((raw) => ({ source: '', raw }));
  const lists = async () =>
    [(await call('blockList', {})).entries, await call('whitelistList', {})].map((list) =>
      list.map(({ entry }) => entry),
    );

  const { refusals, change } = await call('listSenders', { list: 'blocklist', messages });
  expect(refusals).toHaveLength(3);
  expect(await lists()).toEqual([['old@deals.test', 'shop@gmail.com'], []]);
  await call('unlistSenders', change);
  expect(await lists()).toEqual([['old@deals.test'], ['shop@gmail.com']]);
});

test('a silent server does not keep mail from a local folder from being taught', async () => {
  const { login, person, junco } = await setScene();
  const proxy = forThisTest(await startFaultProxy(login));
  await junco.addAccount(proxy.login);
  await junco.start();
  await seeSpamMoved(person);
  proxy.goSilent();

  const call = await findAgent(homeUnder(junco.home));
  const { taught } = await call('teach', { label: 'spam', messages: [{ source: 'local', raw: spam() }], move: true });
  expect(taught).toMatchObject([{ moved: false }]);
  expect(await junco.lessons()).toEqual(trainedPlus({ spam: 1 }));
});

test("Junco's moves wait for review until they are opened or settled", async () => {
  const { person, junco, call } = await running();
  const [opened, mistaken] = [await seeSpamMoved(person), await seeSpamMoved(person)];
  await waitFor(async () => expect((await call('review', { limit: 0, all: true })).total).toBe(2));
  await person.flag(opened, 'Junk', '\\Seen');
  await waitFor(async () => expect((await call('review', { limit: 0, all: true })).total).toBe(1));

  const [{ identity, account }] = (await call('review', { limit: 9, all: true })).items;
  await call('settle', { label: 'ham', identity, account });
  expect(await person.foldersOf(mistaken)).toEqual(['INBOX']);
  expect(await junco.lessons()).toEqual(trainedPlus({ ham: 1 }));
  expect((await call('review', { limit: 0, all: true })).total).toBe(0);
});

test('the address book protects its senders for as long as they are in it', async () => {
  const { call } = await running();
  const verdict = async () =>
    (await call('check', { messages: [{ source: '', raw: spam({ from: 'shop@deals.test' }) }] }))[0].verdict;
  await call('addressBook', { addresses: ['Shop@Deals.test', 'not an address'] });
  expect(await verdict()).toBe('ham');
  await call('addressBook', { addresses: [] });
  expect(await verdict()).toBe('spam');
});

test('less caution never raises the threshold in the preview', async () => {
  const { call } = await running();
  const { steps, ham: scores } = await call('tuning', {});
  expect(scores.length).toBe(trainedPlus({}).ham);
  const thresholds = steps.map(({ threshold }) => threshold);
  expect(thresholds).toEqual(thresholds.toSorted((a, b) => b - a));
});
