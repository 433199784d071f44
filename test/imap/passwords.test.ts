import { randomUUID } from 'node:crypto';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { describeFailure } from '../../agent/imap/failure.ts';
import { Engine } from '../../agent/service/engine.ts';
import { homeUnder } from '../../agent/store/home.ts';
import { accountAddArguments } from '../../scripts/rigs/junco.ts';
import { forThisTest, seeSpamMoved, setScene, setSceneWithAccount } from '../rigs/scene.ts';

test('a password command signs in, and neither the home nor a backup holds what it printed', async () => {
  const { junco, login, person } = await setScene();
  const file = join(junco.save([]), 'my password');
  writeFileSync(file, `${login.password}\r\nurl: example.org\n`);
  const add = accountAddArguments('main', login).filter((word) => word !== '--password-stdin');
  await junco.run(...add, '--password-command', `cat "${file}"`);
  const agent = await junco.start();
  await seeSpamMoved(person);

  const failed = await junco.attempt(['account', 'set', 'main', '--password-command', `cat "${file}" /missing`]);
  expect(failed.stderr).toMatch(/password command cat ended with status 1/);
  await agent.stop();
  await junco.catchUp();
  const { secrets, log } = homeUnder(junco.home);
  expect(failed.stderr + readFileSync(secrets, 'utf8') + readFileSync(log, 'utf8')).not.toContain(login.password);
  await junco.run('backup', `${file}.backup`);
  expect(readFileSync(`${file}.backup`).includes('my password')).toBe(false);
});

test('a request cannot name a password command', async () => {
  const { junco } = await setSceneWithAccount();
  const home = homeUnder(junco.home);
  const before = readFileSync(home.secrets, 'utf8');
  const engine = forThisTest(Engine.open(home, { log: () => {} }));
  for (const commandTicket of ['echo password', '/../secrets', randomUUID()]) {
    await expect(engine.call('accountSet', { name: 'main', changes: {}, commandTicket })).rejects.toThrow(/only with/);
  }
  await engine.call('accountSet', { name: 'main', changes: { passwordCommand: 'echo password' } });
  expect(readFileSync(home.secrets, 'utf8')).toBe(before);
  expect(readFileSync(home.settings, 'utf8')).not.toContain('echo');
});

test("a refused password gets the provider's hint", () => {
  const refusal = Object.assign(new Error('Command failed'), { authenticationFailed: true, responseStatus: 'NO' });
  const account = { name: 'main', host: 'imap.gmail.com', port: 993, user: 'reader@example.org' };
  const { message } = describeFailure(refusal, { ...account, tls: 'implicit', mode: 'move' }, 'sign in');
  expect(message).toMatch(/refused the password.*app password/);
});

test('a restored or edited account of the same name is not sent the password of another host', async () => {
  const { junco, login } = await setSceneWithAccount();
  const { settings } = homeUnder(junco.home);
  const original = readFileSync(settings, 'utf8');
  const problem = async () => {
    await junco.attempt(['run', '--once']);
    return (await junco.status()).accounts[0]?.problem;
  };
  // The same server under another name, which would take the password if it were sent.
  writeFileSync(settings, original.replace(login.host, 'localhost'));
  const refusal = `No password is stored for ${login.user} at localhost. To sign in again, run "junco account set main --sign-in".`;
  expect(await problem()).toBe(refusal);

  const backup = join(junco.save([]), 'backup');
  await junco.run('backup', backup);
  rmSync(settings);
  await junco.run('restore', backup);
  expect(await problem()).toBe(refusal);

  await junco.attempt(['account', 'set', 'main', '--sign-in', '--password-stdin'], login.password);
  expect(await problem()).toBeNull();
});

test('a login that is changed by command keeps its password', async () => {
  const { junco, dovecot } = await setSceneWithAccount();
  await junco.run('account', 'set', 'main', '--user', dovecot.logins[1].user);
  await junco.catchUp();
  expect((await junco.status()).accounts).toMatchObject([{ user: dovecot.logins[1].user, problem: null }]);
});

test('a stored password that is refused names the command that asks for another, and a new one does not', async () => {
  const { junco, login } = await setScene();
  expect((await junco.attempt(accountAddArguments('main', login), 'wrong')).stderr).toMatch(/check both\.\n$/);
  await junco.addAccount(login, 'My mail');
  const { secrets } = homeUnder(junco.home);
  writeFileSync(secrets, readFileSync(secrets, 'utf8').replace(JSON.stringify(login.password), '"outdated"'));
  expect((await junco.attempt(['account', 'folders', 'My mail'])).stderr).toContain(
    `check both. To sign in again, run "junco account set 'My mail' --sign-in".`,
  );
});
