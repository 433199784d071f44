import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import type { Keychain } from '../../../agent/store/keychain.ts';
import { Secrets } from '../../../agent/store/secrets.ts';
import { temporaryHome } from './temporary-home.ts';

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

test('a chosen home keeps its secrets in a private file, whatever the accounts are called', async () => {
  const home = temporaryHome();
  expect(await new Secrets(home).set('__proto__', ' pässword ')).toBe('file');
  await new Secrets(home).set('work', 'other');
  await new Secrets(home).remove('work');
  expect(await new Secrets(home).get('__proto__')).toBe(' pässword ');
  expect(await new Secrets(home).get('work')).toBeNull();
  expect(statSync(home.secrets).mode & 0o777).toBe(0o600);
});

test('a secret in the keychain is not in the file, and two homes do not share it', async () => {
  const { state, keychain } = imitationKeychain();
  const home = temporaryHome();
  const [first, second] = [new Secrets(home, keychain), new Secrets(temporaryHome(), keychain)];
  expect(await first.set('work', 'first-secret')).toBe('keychain');
  await second.set('work', 'second-secret');
  await second.remove('work');
  expect(await first.get('work')).toBe('first-secret');
  expect(state.entries.size).toBe(1);
  expect(readFileSync(home.secrets, 'utf8')).not.toContain('first-secret');
});

test('a locked keychain is reported as locked, and a new secret goes to the file', async () => {
  const { state, keychain } = imitationKeychain();
  const secrets = new Secrets(temporaryHome(), keychain);
  await secrets.set('work', 'old');
  state.locked = true;
  await expect(secrets.get('work')).rejects.toThrow(/locked/);
  expect(await secrets.set('work', 'new')).toBe('file');
  state.locked = false;
  expect(await secrets.get('work')).toBe('new');
});

test('a secret that a locked keychain kept is erased once it is unlocked, even if it was replaced meanwhile', async () => {
  const { state, keychain } = imitationKeychain();
  const secrets = new Secrets(temporaryHome(), keychain);
  await secrets.set('work', 'old');
  state.locked = true;
  await secrets.set('work', 'new');
  state.locked = false;
  await secrets.remove('work');
  expect(state.entries.size).toBe(0);
  expect(await secrets.get('work')).toBeNull();
});

test('choosing the file empties the keychain, and holds for later secrets', async () => {
  const { state, keychain } = imitationKeychain();
  const secrets = new Secrets(temporaryHome(), keychain);
  await secrets.set('work', 'old');
  await secrets.set('work', 'old', 'file');
  expect(await secrets.set('work', 'rotated')).toBe('file');
  expect(state.entries.size).toBe(0);
  state.locked = true;
  await expect(secrets.set('work', 'new', 'keychain')).rejects.toThrow(/locked/);
  expect(await secrets.get('work')).toBe('rotated');
});

test('a damaged file is neither overwritten nor quoted', async () => {
  const home = temporaryHome();
  writeFileSync(home.secrets, '{"secret": hunter2');
  const error = await new Secrets(home).set('work', 'new').catch((thrown) => thrown);
  expect(error.message).toMatch(/damaged/);
  expect(error.message).not.toContain('hunter2');
  expect(readFileSync(home.secrets, 'utf8')).toBe('{"secret": hunter2');
});
