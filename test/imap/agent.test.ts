import { expect, test } from 'vitest';
import { openMailClient } from '../../scripts/rigs/mail-client.ts';
import { waitFor } from '../../scripts/rigs/wait-for.ts';
import { startFaultProxy } from '../rigs/fault-proxy.ts';
import { accountAddArguments } from '../rigs/junco.ts';
import { ham, many, spam } from '../rigs/messages.ts';
import { forThisTest, seeSpamMoved, setScene, setSceneWithAccount, waitForLessons } from '../rigs/scene.ts';

test('one process filters several accounts, including one added while it runs', async () => {
  const { dovecot, person, junco } = await setSceneWithAccount();
  const [, second, third] = dovecot.logins;
  await junco.addAccount(second, 'second');
  await junco.start();
  await junco.addAccount(third, 'third');

  await seeSpamMoved(person);
  for (const login of [second, third]) await seeSpamMoved(forThisTest(openMailClient(login)));
  await waitFor(async () => expect((await junco.status()).accounts.map(({ moved }) => moved)).toEqual([1, 1, 1]));
});

test('an account never takes more than three connections', async () => {
  // The person's client stays closed, so every connection is Junco's.
  const { dovecot, login, junco } = await setScene({ config: 'mail_max_userip_connections = 3' });
  dovecot.seed(login, 'Projects', many(20, ham));
  await junco.addAccount(login);
  await junco.start();
  dovecot.seed(login, 'INBOX', many(3, spam), { date: new Date() });
  await waitFor(async () => expect(await junco.status()).toMatchObject({ accounts: [{ moved: 3 }] }));
  await Promise.all([junco.run('scan'), junco.run('scan', 'Projects'), junco.run('undo')]);

  expect(dovecot.log()).not.toMatch(/Maximum number of connections/);
});

test('the agent says when the server is gone, then reconnects and catches up', async () => {
  const { dovecot, login, person, junco } = await setSceneWithAccount();
  await junco.start();
  await dovecot.stop();
  await waitFor(async () =>
    expect(await junco.status()).toMatchObject({ running: true, accounts: [{ problem: expect.any(String) }] }),
  );
  const meanwhile = spam();
  dovecot.seed(login, 'INBOX', [meanwhile], { date: new Date() });
  await dovecot.start();

  await person.sees(meanwhile, 'Junk');
  await seeSpamMoved(person);
});

test('a second agent on the same home is refused, until the first is gone', async () => {
  const { person, junco } = await setSceneWithAccount();
  const first = await junco.start();
  const second = await junco.attempt(['run']);
  expect(second.code).not.toBe(0);
  expect(second.stderr).toMatch(/already running/);
  await seeSpamMoved(person);

  await first.stop('SIGKILL');
  await junco.start();
  await seeSpamMoved(person);
  await waitForLessons(junco, {});
});

test('first training that was interrupted resumes, and learns each message once', async () => {
  const { dovecot, login, junco } = await setScene({ trained: false });
  dovecot.seed(login, 'Projects', many(1500, ham));
  dovecot.seed(login, 'Junk', many(50, spam));
  const relay = forThisTest(await startFaultProxy(login));
  relay.stallAtByte = 900_000;
  const adding = junco.launch(accountAddArguments('main', relay.login), login.password);
  await waitFor(() => relay.bytesDown > relay.stallAtByte);
  await waitFor(async () => (await junco.lessons()).ham > 0);
  await adding.stop('SIGKILL');
  expect(await junco.status()).toMatchObject({ accounts: [{ trained: false }] });

  relay.stallAtByte = Infinity;
  await junco.catchUp();
  expect(await junco.status()).toMatchObject({ lessons: { ham: 1500, spam: 50 }, accounts: [{ trained: true }] });
});
