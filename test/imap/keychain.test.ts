import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { homeUnder } from '../../agent/store/home.ts';
import { systemKeychain } from '../../agent/store/keychain.ts';
import { accountAddArguments } from '../../scripts/rigs/junco.ts';
import { waitFor } from '../../scripts/rigs/wait-for.ts';
import { startDovecot } from '../rigs/dovecot.ts';
import { startKeyring } from '../rigs/keyring.ts';
import { forThisTest, seeSpamMoved, setScene } from '../rigs/scene.ts';

async function useKeyring() {
  const keyring = forThisTest(await startKeyring());
  vi.stubEnv('DBUS_SESSION_BUS_ADDRESS', keyring.address);
  onTestFinished(() => void vi.unstubAllEnvs());
  return keyring;
}

const IN_KEYCHAIN = ['--secret-store', 'keychain'];

test('three accounts ask once for a locked keychain, and all filter once it is unlocked', async () => {
  const keyring = await useKeyring();
  const { junco, login, person } = await setScene();
  const others = await Promise.all([1, 2].map(async (user) => forThisTest(await startDovecot()).logins[user]));
  for (const [index, each] of [login, ...others].entries()) {
    const added = await junco.attempt([...accountAddArguments(`box${index}`, each), ...IN_KEYCHAIN], each.password);
    expect(added.stderr).toContain("system's keychain");
  }
  const allShow = (account: object) =>
    waitFor(async () => expect((await junco.status()).accounts).toMatchObject([account, account, account]));

  await keyring.lock();
  junco.launch(['run']);
  await allShow({ state: 'retrying', problem: expect.stringMatching(/keychain.*locked/) });
  const doctor = await junco.attempt(['doctor']);
  expect(doctor.stdout.match(/FAILED +box\d: password +The keychain/g)).toHaveLength(3);
  expect(keyring.prompts()).toBe(1);

  await keyring.unlock();
  await allShow({ state: 'filtering', problem: null });
  await seeSpamMoved(person);
});

test('a password moves between the stores, and an account whose keychain is gone can be removed', async () => {
  const keyring = await useKeyring();
  const { junco, login } = await setScene();
  const file = (): string => readFileSync(homeUnder(junco.home).secrets, 'utf8');
  await junco.attempt([...accountAddArguments('main', login), ...IN_KEYCHAIN], login.password);
  await junco.run('account', 'set', 'main', '--secret-store', 'file');
  expect(JSON.parse(file()).secrets).toEqual([
    {
      account: 'main',
      recipient: { host: login.host, user: login.user },
      store: 'file',
      secret: login.password,
      chosen: true,
    },
  ]);
  await junco.run('account', 'set', 'main', ...IN_KEYCHAIN);
  expect(file()).not.toContain(login.password);

  await keyring.stop();
  expect(await junco.run('account', 'remove', 'main')).toMatch(/may still hold its password/);
  expect(await junco.json('account', 'list')).toEqual([]);
});

test('a keychain that never answers is given up on, and is not asked again for the next account', async () => {
  const keyring = await useKeyring();
  keyring.freeze();
  const keychain = systemKeychain({ read: 200, change: 200 });
  await expect(keychain({ action: 'get', key: 'first' })).rejects.toThrow(/did not answer/);
  await keyring.stop();
  await expect(keychain({ action: 'set', key: 'second', secret: 'new' })).rejects.toThrow(/already/);
});
