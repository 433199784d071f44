import { expect, onTestFinished, test, vi } from 'vitest';
import { describeFailure } from '../../agent/imap/failure.ts';
import { Engine } from '../../agent/service/engine.ts';
import { homeUnder } from '../../agent/store/home.ts';
import { KeychainLocked, Secrets } from '../../agent/store/secrets.ts';
import { waitFor } from '../../scripts/rigs/wait-for.ts';
import { forThisTest, setSceneWithAccount } from '../rigs/scene.ts';

async function lockKeychain(method: 'get' | 'remove') {
  const { junco } = await setSceneWithAccount();
  const lock = vi.spyOn(Secrets.prototype, method).mockRejectedValue(new KeychainLocked('The keychain is locked.'));
  const unlock = () => lock.mockRestore();
  onTestFinished(unlock);
  const home = homeUnder(junco.home);
  return { home, unlock, engine: forThisTest(Engine.open(home, { log: () => {} })) };
}

test('a locked keychain is reported and waited for', async () => {
  const { engine, unlock } = await lockKeychain('get');
  const shows = (account: object) =>
    waitFor(async () => expect((await engine.call('status', {})).accounts).toMatchObject([account]));
  await engine.start();
  await shows({ state: 'retrying', problem: 'The keychain is locked.' });
  unlock();
  await shows({ state: 'filtering', problem: null });
});

test('removing an account can be repeated after a locked keychain, and then erases its password', async () => {
  const { engine, home, unlock } = await lockKeychain('remove');
  await expect(engine.call('accountRemove', { name: 'main' })).rejects.toThrow(/locked/);
  unlock();
  await engine.call('accountRemove', { name: 'main' });
  expect(await new Secrets(home).get('main')).toBeNull();
});

test("a refused password gets the provider's hint", () => {
  const refusal = Object.assign(new Error('Command failed'), { authenticationFailed: true, responseStatus: 'NO' });
  const account = { name: 'main', host: 'imap.gmail.com', port: 993, user: 'reader@example.org' };
  const { message } = describeFailure(refusal, { ...account, tls: 'implicit', mode: 'move' }, 'sign in');
  expect(message).toMatch(/refused the password.*app password/);
});
