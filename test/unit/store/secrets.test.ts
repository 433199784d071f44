import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import type { Keychain } from '../../../agent/store/keychain.ts';
import { Secrets } from '../../../agent/store/secrets.ts';
import { temporaryHome } from './temporary-home.ts';
import { named } from './named-account.ts';

function imitationKeychain() {
  const state = { locked: false, entries: new Map() };
  const keychain: Keychain = async (request) => {
    if (state.locked) throw new Error('PlatformFailure');
    if (request.action === 'set') state.entries.set(request.key, request.secret);
    if (request.action === 'delete') state.entries.delete(request.key);
    return state.entries.get(request.key) ?? null;
  };
  return { state, keychain };
}

test('a chosen home keeps its secrets in a file, whatever the accounts are called', async () => {
  const home = temporaryHome();
  expect(await new Secrets(home).set(named('__proto__'), ' pässword ')).toBe('file');
  await new Secrets(home).set(named('work'), 'other');
  await new Secrets(home).remove('work');
  expect(await new Secrets(home).get(named('__proto__'))).toBe(' pässword ');
  expect(await new Secrets(home).get(named('work'))).toBeNull();
});

test('a secret in the keychain is not in the file, and two homes do not share it', async () => {
  const { state, keychain } = imitationKeychain();
  const home = temporaryHome();
  const [first, second] = [new Secrets(home, keychain), new Secrets(temporaryHome(), keychain)];
  expect(await first.set(named('work'), 'first-secret')).toBe('keychain');
  await second.set(named('work'), 'second-secret');
  await second.remove('work');
  expect(await first.get(named('work'))).toBe('first-secret');
  expect(state.entries.size).toBe(1);
  expect(readFileSync(home.secrets, 'utf8')).not.toContain('first-secret');
});

test('a locked keychain is reported as locked, and a new secret goes to the file', async () => {
  const { state, keychain } = imitationKeychain();
  const secrets = new Secrets(temporaryHome(), keychain);
  await secrets.set(named('work'), 'old');
  state.locked = true;
  await expect(secrets.get(named('work'))).rejects.toThrow(/locked/);
  expect(await secrets.set(named('work'), 'new')).toBe('file');
  state.locked = false;
  expect(await secrets.get(named('work'))).toBe('new');
});

test('a secret that a locked keychain kept is erased once it is unlocked, even if it was replaced meanwhile', async () => {
  const { state, keychain } = imitationKeychain();
  const secrets = new Secrets(temporaryHome(), keychain);
  await secrets.set(named('work'), 'old');
  state.locked = true;
  await secrets.set(named('work'), 'new');
  state.locked = false;
  await secrets.remove('work');
  expect(state.entries.size).toBe(0);
  expect(await secrets.get(named('work'))).toBeNull();
});

test('choosing the file empties the keychain, and holds for later secrets', async () => {
  const { state, keychain } = imitationKeychain();
  const secrets = new Secrets(temporaryHome(), keychain);
  await secrets.set(named('work'), 'old');
  await secrets.set(named('work'), 'old', 'file');
  expect(await secrets.set(named('work'), 'rotated')).toBe('file');
  expect(state.entries.size).toBe(0);
  state.locked = true;
  await expect(secrets.set(named('work'), 'new', 'keychain')).rejects.toThrow(/locked/);
  expect(await secrets.get(named('work'))).toBe('rotated');
});

test('a damaged file is neither overwritten nor quoted', async () => {
  const home = temporaryHome();
  writeFileSync(home.secrets, '{"secret": hunter2');
  const error = await new Secrets(home).set(named('work'), 'new').catch((thrown) => thrown);
  expect(error.message).toMatch(/damaged/);
  expect(error.message).not.toContain('hunter2');
  expect(readFileSync(home.secrets, 'utf8')).toBe('{"secret": hunter2');
});

test('a secret is given out only for its host, user and OAuth authority, wherever it is kept', async () => {
  const oauth = { provider: 'microsoft', clientId: 'mine' } as const;
  const owner = { ...named('work'), oauth };
  const others = [
    { ...owner, host: 'imap.example.net' },
    { ...owner, user: 'other@example.org' },
    { ...owner, oauth: { ...oauth, issuer: 'https://login.example.net' } },
    named('work'),
  ];
  for (const store of ['file', 'keychain'] as const) {
    const secrets = new Secrets(temporaryHome(), imitationKeychain().keychain);
    await secrets.set(owner, 'grant', store);
    for (const other of others) expect(await secrets.get(other)).toBeNull();
    expect(await secrets.get({ ...owner, host: 'IMAP.example.org' })).toBe('grant');
  }
});
