import { expect, onTestFinished, test } from 'vitest';
import { homeUnder } from '../../../agent/store/home.ts';
import type { Keychain } from '../../../agent/store/keychain.ts';
import { Secrets } from '../../../agent/store/secrets.ts';
import { makeTemporaryFolder, removeFolder } from '../../../scripts/rigs/system.ts';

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
  await secrets.set('main', 'first');
  secrets.rename('main', 'work');
  await secrets.set('main', 'second');
  expect([await secrets.get('work'), await secrets.get('main')]).toEqual(['first', 'second']);
  await secrets.set('work', 'third');
  await secrets.remove('main');
  expect([...entries.values()]).toEqual(['third']);
});
