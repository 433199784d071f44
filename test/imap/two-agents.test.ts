import { expect, inject, test } from 'vitest';
import { accountAddArguments, openJunco } from '../rigs/junco.ts';
import { many, spam } from '../rigs/messages.ts';
import { forThisTest, seeSpamMoved, setSceneWithAccount, trainedPlus, waitForLessons } from '../rigs/scene.ts';
import { waitFor } from '../../scripts/rigs/wait-for.ts';

test('of two agents on one mailbox one filters, and the other stands by until the first is away', async () => {
  // Without MOVE, two agents that move the same message make two copies, as they do on Cyrus.
  const { login, person, junco } = await setSceneWithAccount({ capabilities: 'IMAP4rev1 IDLE UIDPLUS SPECIAL-USE' });
  const other = forThisTest(await openJunco(inject('trainedHome')));
  await other.addAccount(login);
  const computers = await Promise.all([junco, other].map(async (home) => ({ home, agent: await home.start() })));
  const states = () => Promise.all(computers.map(async ({ home }) => (await home.status()).accounts[0].state));

  // Only this first message may be raced.
  await seeSpamMoved(person);
  const roles = await waitFor(async () => {
    const now = await states();
    expect(now.toSorted()).toEqual(['filtering', 'standing-by']);
    return now;
  });
  const [active, reserve] = roles[0] === 'filtering' ? computers : computers.toReversed();
  const raced = (await person.list('Junk')).length;
  await person.deliver(many(9, spam));
  const rescued = await seeSpamMoved(person);
  await waitFor(async () => expect(await person.list('INBOX')).toEqual([]));
  expect(await person.list('Junk')).toHaveLength(raced + 10);
  expect((await person.list('Junk')).at(-1)?.flags).toEqual([expect.stringMatching(/^junco-by-\w{6}$/)]);

  await person.drag(rescued, 'Junk', 'INBOX');
  await waitForLessons(active.home, { ham: 1 });
  await waitFor(async () => expect((await person.list('INBOX'))[0].flags).toContain('junco-rescued'));
  expect(await states()).toEqual(roles);

  // With the usual caution, the rescue of so plain a spam would make the next one unsure.
  await reserve.home.run('config', 'set', 'caution', '0.02');
  await active.agent.stop();
  await seeSpamMoved(person);
  expect(await reserve.home.status()).toMatchObject({
    accounts: [{ state: 'filtering' }],
    lessons: { spam: trainedPlus({}).spam },
  });
  expect(await person.foldersOf(rescued)).toEqual(['INBOX']);
});

test('an agent that was off takes the other’s moves for no drags, and leaves what was rescued from it', async () => {
  const { login, person, junco } = await setSceneWithAccount();
  const laptop = forThisTest(await openJunco(inject('trainedHome')));
  await laptop.addAccount(login);
  await laptop.run('account', 'set', 'main', '--mode', 'watch');
  await person.deliver([spam()]);
  await laptop.catchUp();
  await laptop.run('account', 'set', 'main', '--mode', 'move');

  // More rescues than a gap in Junk's UIDs would be believed for.
  const rescued = many(7, spam);
  await person.deliver(rescued);
  await junco.catchUp();
  for (const raw of rescued) await person.drag(raw, 'Junk', 'INBOX');
  await junco.catchUp();
  await laptop.catchUp();
  expect.soft(await laptop.lessons()).toMatchObject({ spam: trainedPlus({}).spam });
  expect(await person.among('INBOX', rescued)).toHaveLength(rescued.length);
});

test('a mailbox is refused under a second host name, and another on that server is not', async () => {
  const { dovecot, login, junco } = await setSceneWithAccount();
  const again = accountAddArguments('again', { ...login, host: 'localhost' });
  expect(await junco.attempt(again, login.password)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('already watches that mailbox'),
  });
  await junco.addAccount({ ...dovecot.logins[1], host: 'localhost' }, 'second');
});
