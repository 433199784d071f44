import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { Settings } from '../../../agent/store/settings.ts';
import { JuncoError } from '../../../shared/errors.ts';
import { DEFAULT_CONFIG } from '../../../shared/settings.ts';
import { temporaryHome } from './temporary-home.ts';

const account = { name: 'work', host: 'imap.example.org', port: 993, user: 'me', tls: 'implicit', mode: 'move' };

test('a new home has the defaults, and opening it writes nothing', () => {
  const home = temporaryHome();
  expect(Settings.open(home).data).toEqual({ config: DEFAULT_CONFIG, accounts: [], whitelist: [], blocklist: [] });
  expect(existsSync(home.settings)).toBe(false);
});

test('updates are saved', () => {
  const home = temporaryHome();
  const settings = Settings.open(home);
  settings.update((draft) => draft.accounts.push({ ...account, junkFolder: undefined }));
  settings.update((draft) => (draft.config.caution = 0.01));
  expect(Settings.open(home).data).toMatchObject({ config: { caution: 0.01 }, accounts: [account] });
});

test('a file saved with a byte-order mark, CRLF and few keys is read, and can be updated', () => {
  const home = temporaryHome();
  writeFileSync(home.settings, '\uFEFF{\r\n"version": 1,\r\n"config": {"caution": 0.02}\r\n}\r\n');
  const settings = Settings.open(home);
  settings.update((draft) => draft.whitelist.push('@example.org'));
  expect(settings.data.config).toEqual({ ...DEFAULT_CONFIG, caution: 0.02 });
});

test.each([
  ['', /not valid JSON/],
  ['{"version": 1,}', /not valid JSON/],
  ['null', /lacks "version"/],
  ['{"version": 2}', /newer version/],
  ['{"version": 1, "config": {"caution": 5}}', /config\.caution.*0\.05/],
  ['{"version": 1, "config": {"cuation": 0.01}}', /cuation/],
  [JSON.stringify({ version: 1, accounts: [account, account] }), /same name/],
])('the file %j is refused and left as it is', (content, cause) => {
  const home = temporaryHome();
  writeFileSync(home.settings, content);
  expect(() => Settings.open(home)).toThrow(JuncoError);
  expect(() => Settings.open(home)).toThrow(cause);
  expect(readFileSync(home.settings, 'utf8')).toBe(content);
});

test('an update that is invalid or cannot be saved changes nothing', () => {
  const home = temporaryHome();
  const settings = Settings.open(home);
  expect(() => settings.update((draft) => (draft.config.caution = 1))).toThrow(/caution/);
  rmSync(dirname(home.settings), { recursive: true });
  writeFileSync(dirname(home.settings), 'a file where the folder was');
  expect(() => settings.update((draft) => (draft.config.caution = 0.01))).toThrow(JuncoError);
  expect(settings.data.config).toEqual(DEFAULT_CONFIG);
});

test('an edit made by hand while the settings are open is not overwritten', () => {
  const home = temporaryHome();
  const settings = Settings.open(home);
  writeFileSync(home.settings, '{"version": 1, "whitelist": ["sales@example.org"]}');
  expect(() => settings.update((draft) => (draft.config.caution = 0.01))).toThrow(/edited/);
  expect(Settings.open(home).data.whitelist).toEqual(['sales@example.org']);
});
