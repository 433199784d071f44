import { expect, onTestFinished, test } from 'vitest';
import { homeUnder } from '../../../agent/store/home.ts';
import type { Keychain } from '../../../agent/store/keychain.ts';
import { Secrets } from '../../../agent/store/secrets.ts';
import { makeTemporaryFolder, removeFolder } from '../../../scripts/rigs/system.ts';
import { named } from './named-account.ts';

test('a renamed account keeps its keychain entry, and a new account with its old name gets another', async () => {
  const folder = makeTemporaryFolder('home');
  onTestFinished(() => removeFolder(folder));
  const entries = new Map<string, string>();
  const keychain: Keychain = async (request) => {
    if (request.action === 'set') entries.set(request.key, request.secret);
    if (request.action === 'delete') entries.delete(request.key);
    return entries.get(request.key) ?? null;
  };
  const secrets = new Secrets(homeUnder(folder), keychain);
  await secrets.set(named('main'), 'first');
  secrets.rename('main', 'work');
  await secrets.set(named('main'), 'second');
  expect([await secrets.get(named('work')), await secrets.get(named('main'))]).toEqual(['first', 'second']);
  await secrets.set(named('work'), 'third');
  await secrets.remove('main');
  expect([...entries.values()]).toEqual(['third']);
});
