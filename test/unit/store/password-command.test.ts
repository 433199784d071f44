import { expect, test } from 'vitest';
import { systemd } from '../../../agent/service/os/systemd.ts';
import { parsePasswordCommand, runPasswordCommand } from '../../../agent/store/password-command.ts';

const node = (code) => `"${process.execPath}" -e "${code}"`;

test('quotes group words, and nothing is expanded', async () => {
  expect(parsePasswordCommand(String.raw` "C:\My Tools\pw"  --name='a "b' ''`)).toEqual([
    String.raw`C:\My Tools\pw`,
    '--name=a "b',
    '',
  ]);
  expect(await runPasswordCommand(parsePasswordCommand(`${node('console.log(process.argv[1])')} '$HOME; *'`))).toBe(
    '$HOME; *',
  );
});

test.each([
  [' ', /empty/],
  ['pass "mail', /never closed/],
  ['pass mail | head', /without a shell, so "\|"/],
  ['cat ~/password', /without a shell, so "~"/],
  ['/no/such/program hunter2', /cannot be started \(ENOENT\)/],
  [node("console.log('hunter2'); console.error('hunter2'); process.exitCode = 3"), /status 3/],
  [node('0'), /no password/],
  [node("setInterval(() => console.log('hunter2'.repeat(10_000)))"), /far more/],
])('the command "%s" fails with its cause and without its output', async (line, cause) => {
  const error = await (async () => runPasswordCommand(parsePasswordCommand(line)))().catch((thrown) => thrown);
  expect(error.message).toMatch(cause);
  expect(error.message).not.toContain('hunter2');
});

test('a command that hangs is ended', async () => {
  await expect(runPasswordCommand([process.execPath, '-e', 'setTimeout(() => {}, 600_000)'], 50)).rejects.toThrow(
    /did not finish/,
  );
});

test('lingering is suggested only when no password is in the keychain', () => {
  expect(systemd('junco').advice([]).join()).toContain('enable-linger');
  const advice = systemd('junco').advice(['work']).join();
  expect(advice).toContain('junco account set work --secret-store file');
  expect(advice).not.toContain('linger');
});
