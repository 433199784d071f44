import { lstatSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { homeUnder } from '../../agent/store/home.ts';
import { Secrets } from '../../agent/store/secrets.ts';
import { Settings } from '../../agent/store/settings.ts';
import { openJunco } from '../rigs/junco.ts';
import { forThisTest } from '../rigs/scene.ts';
import { named } from '../unit/store/named-account.ts';
import { temporaryHome } from '../unit/store/temporary-home.ts';

const modeOf = (path) => statSync(path).mode & 0o777;

test('only their owner can read the settings and the secrets', async () => {
  const home = temporaryHome();
  Settings.open(home).update((draft) => (draft.config.caution = 0.01));
  await new Secrets(home).set(named('work'), 'password');
  expect([home.settings, home.secrets, dirname(home.settings)].map(modeOf)).toEqual([0o600, 0o600, 0o700]);
});

test("only their owner can read the agent's token and its lock", async () => {
  const junco = forThisTest(await openJunco());
  await junco.start();
  const { api, lock } = homeUnder(junco.home);
  expect([api, lock].map(modeOf)).toEqual([0o600, 0o600]);
});

test('a settings file that is a link stays a link', () => {
  const home = temporaryHome();
  writeFileSync(`${home.settings}.real`, '{"version": 1}');
  symlinkSync(`${home.settings}.real`, home.settings);
  Settings.open(home).update((draft) => draft.whitelist.push('@example.org'));
  expect(lstatSync(home.settings).isSymbolicLink()).toBe(true);
  expect(readFileSync(`${home.settings}.real`, 'utf8')).toContain('@example.org');
});
