import { expect, test } from 'vitest';
import { systemd } from '../../../agent/service/os/systemd.ts';
import { parsePasswordCommand, runPasswordCommand } from '../../../agent/store/password-command.ts';

test('quotes group words, and nothing is expanded', async () => {
  expect(parsePasswordCommand(String.raw` "C:\My Tools\pw"  --name='a "b' ''`)).toEqual([
    String.raw`C:\My Tools\pw`,
    '--name=a "b',
    '',
  ]);
  expect(await runPasswordCommand(parsePasswordCommand("echo '$HOME; *'"))).toBe('$HOME; *');
});

test.each([
  [' ', /empty/],
  ['pass "mail', /never closed/],
  ['pass mail | head', /without a shell, so "\|"/],
  ['cat ~/password', /without a shell, so "~"/],
  ['/no/such/program hunter2', /cannot be started \(ENOENT\)/],
  ['sh -c "echo hunter2; echo hunter2 >&2; exit 3"', /status 3/],
  ['true', /no password/],
  ['yes hunter2', /far more/],
])('the command "%s" fails with its cause and without its output', async (line, cause) => {
  const error = await (async () => runPasswordCommand(parsePasswordCommand(line)))().catch((thrown) => thrown);
  expect(error.message).toMatch(cause);
  expect(error.message).not.toContain('hunter2');
});

test('a command that hangs is ended', async () => {
  await expect(runPasswordCommand(['sleep', '600'], 50)).rejects.toThrow(/did not finish/);
});

test('lingering is suggested only when no password is in the keychain', () => {
  expect(systemd('junco').advice([]).join()).toContain('enable-linger');
  const advice = systemd('junco').advice(['work']).join();
  expect(advice).toContain('junco account set work --secret-store file');
  expect(advice).not.toContain('linger');
});
