import { expect, test } from 'vitest';
import { startFaultProxy } from '../rigs/fault-proxy.ts';
import { many, spam } from '../rigs/messages.ts';
import { forThisTest, setScene, trainedPlus } from '../rigs/scene.ts';

test('Junk that first training left unread is not downloaded, and a rescue of it still teaches', async () => {
  const { dovecot, login, person, junco } = await setScene();
  const body = 'Claim the cash prize and the casino bonus.\r\n'.repeat(2500);
  const junk = many(12, () => spam({ body }));
  dovecot.seed(login, 'Junk', junk);
  await junco.run('config', 'set', 'trainingLimit', '2');
  const proxy = forThisTest(await startFaultProxy(login));
  await junco.addAccount(proxy.login);
  await junco.catchUp();
  expect(proxy.bytesDown).toBeLessThan(3 * body.length);

  await person.drag(junk[0], 'Junk', 'INBOX');
  await junco.catchUp();
  expect(await junco.lessons()).toEqual(trainedPlus({ ham: 1, spam: 2 }));
  expect(await person.foldersOf(junk[0])).toEqual(['INBOX']);
});

test('a ham lesson that a scan drops is in the history, and undo brings it back', async () => {
  const { dovecot, login, person, junco } = await setScene();
  const learnedAsHam = spam();
  dovecot.seed(login, 'INBOX', [learnedAsHam]);
  await junco.addAccount(login);
  await junco.run('learn', 'spam', junco.save(many(40, spam)));
  const before = await junco.lessons();
  const [{ id: lastBefore }] = await junco.history();
  expect(await junco.json('scan', '--apply')).toMatchObject([{ moved: 1 }]);
  expect(await junco.lessons()).toEqual({ ...before, ham: before.ham - 1 });
  const recorded = (await junco.history()).filter(({ id }) => id > lastBefore);
  expect.soft(recorded.map(({ kind }) => kind).sort()).toEqual(['lesson', 'move']);

  await junco.run('undo');
  expect(await person.foldersOf(learnedAsHam)).toEqual(['INBOX']);
  expect(await junco.lessons()).toEqual(before);
});

test('telling a copy from a virtual folder’s view after an interrupted move leaves no keyword behind', async () => {
  const { login, person, junco } = await setScene({ capabilities: 'IMAP4rev1 IDLE UIDPLUS', inboxView: true });
  const proxy = forThisTest(await startFaultProxy(login));
  await junco.addAccount(proxy.login);
  await person.deliver([spam()]);
  const { stop, ended } = junco.launch(['run', '--once']);
  proxy.before = ({ name }) => (name === 'UID COPY' ? stop('SIGKILL').then(() => 'reset' as const) : undefined);
  expect(await ended).toMatchObject({ code: null });
  proxy.before = null;
  // The gap that this leaves in Junk could be the copy, so Junco has to look for it elsewhere.
  await person.deliver([spam()], 'Junk');
  await person.empty('Junk');
  await junco.catchUp();

  const held = Object.values(await person.contents()).flat();
  expect(held.flatMap(({ flags }) => flags).filter((flag) => !flag.startsWith('junco-by-'))).toEqual([]);
});
