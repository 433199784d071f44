import { randomUUID } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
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
