import { spawn, spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { endProcess, makeTemporaryFolder, removeFolder } from '../../scripts/rigs/system.ts';
import { spam } from '../rigs/messages.ts';
import { setSceneWithAccount } from '../rigs/scene.ts';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const AWKWARD = `Jo's "mail" 100%h $HOME & é`;

// Notes each call, and fails the one that FAIL names.
const SYSTEMCTL = '#!/bin/sh\necho "$2" >> "$HOME/calls"\n[ "$2" != "$FAIL" ] || { echo refused >&2; exit 1; }\n';

/** A person whose folder has an awkward name and holds a copy of Junco, with an imitation of systemctl. */
function newUser(variables: (home: string) => Record<string, string> = () => ({})) {
  const folder = makeTemporaryFolder('service');
  onTestFinished(() => removeFolder(folder));
  const home = join(folder, AWKWARD);
  cpSync(join(ROOT, 'dist'), join(home, 'dist'), { recursive: true });
  cpSync(join(ROOT, 'package.json'), join(home, 'package.json'));
  symlinkSync(join(ROOT, 'node_modules'), join(home, 'node_modules'));
  writeFileSync(join(folder, 'systemctl'), SYSTEMCTL, { mode: 0o755 });
  const unitFolder = join(home, '.config/systemd/user');
  const units = () => (existsSync(unitFolder) ? readdirSync(unitFolder).map((name) => join(unitFolder, name)) : []);
  const junco = (args: string[], more = {}, from = home) =>
    spawnSync(process.execPath, [join(from, 'dist/junco.js'), ...args], {
      encoding: 'utf8',
      env: { HOME: home, PATH: folder, ...variables(home), ...more },
    });
  return {
    folder,
    home,
    units,
    unit: () => readFileSync(units()[0]!, 'utf8'),
    calls: () => readFileSync(join(home, 'calls'), 'utf8').trim().split('\n'),
    junco,
    service: (action: string, more = {}, from = home) => junco(['service', action], more, from),
  };
}

/** The words of a setting, read as systemd.syntax(7) says. A specifier that is left would have been expanded. */
function wordsOf(unit: string, key: string): string[] {
  const line = new RegExp(`^${key}=(.*)$`, 'm').exec(unit)![1]!;
  const expanded = line.replace(/%(.)/g, (_, letter) => (letter === '%' ? '%' : 'EXPANDED'));
  return expanded.match(/"(\\.|[^"\\])*"/g)!.map((word) => JSON.parse(word));
}

test('the unit passes verification, and its command filters, logs no secret and stops on SIGTERM', async () => {
  const { login, person, junco } = await setSceneWithAccount();
  const user = newUser((home) => ({ JUNCO_HOME: join(home, 'data') }));
  cpSync(junco.home, join(user.home, 'data'), { recursive: true });
  expect(user.service('install')).toMatchObject({ status: 0, stderr: '' });

  const runtime = join(user.folder, 'runtime');
  mkdirSync(runtime, { mode: 0o700 });
  const verified = spawnSync('systemd-analyze', ['--user', 'verify', ...user.units()], {
    encoding: 'utf8',
    env: { PATH: process.env.PATH, HOME: user.home, XDG_RUNTIME_DIR: runtime },
  });
  expect(verified).toMatchObject({ status: 0, stderr: '' });

  const [program, ...args] = wordsOf(user.unit(), 'ExecStart').map((word) =>
    word.replace(/\$(.)/g, (_, next) => (next === '$' ? '$' : 'EXPANDED')),
  );
  const variables = wordsOf(user.unit(), 'Environment').map((word) => word.split(/=(.*)/));
  const agent = spawn(program!, args, { env: { HOME: user.home, ...Object.fromEntries(variables) } });
  onTestFinished(() => endProcess(agent, 'SIGKILL'));
  let journal = '';
  agent.stderr.on('data', (text) => (journal += text));
  const raw = spam({ subject: 'cash prize zanzibar' });
  await person.deliver([raw]);
  await person.sees(raw, 'Junk');
  await endProcess(agent);
  expect(agent.exitCode).toBe(0);

  const log = user.service('logs').stdout;
  expect(log).toContain('Stopping.');
  const bodyStart = raw
    .toString()
    .split(/\r?\n\r?\n/)[1]!
    .slice(0, 20);
  for (const secret of [login.password, 'zanzibar', bodyStart]) expect(log + journal).not.toContain(secret);
});

test('the service keeps the XDG folders, and can be stopped, started and removed', () => {
  const user = newUser((home) => ({ XDG_DATA_HOME: join(home, 'data') }));
  for (const action of ['install', 'stop', 'start']) expect(user.service(action).status).toBe(0);
  expect(wordsOf(user.unit(), 'Environment')).toContain(`XDG_DATA_HOME=${join(user.home, 'data')}`);
  expect(user.service('uninstall').status).toBe(0);
  expect(user.calls().filter((call) => call !== 'show')).toEqual(['enable', 'restart', 'stop', 'start', 'disable']);
  expect(user.units()).toEqual([]);
  expect(user.service('start').stderr).toContain('not installed');
});

test.each([
  ['no systemctl', { PATH: '/nonexistent' }],
  ['no user manager', { FAIL: 'show' }],
  ['a start that fails', { FAIL: 'restart' }],
])('with %s, install says what to do and leaves nothing behind', (_, variables) => {
  const user = newUser();
  expect(user.service('install', variables)).toMatchObject({ status: 1, stderr: expect.stringContaining('junco run') });
  expect(user.units()).toEqual([]);
  expect(readdirSync(join(user.home, '.local/share/junco'))).toEqual([]);
});

test('with the service installed, advice names the service and not junco run', () => {
  const user = newUser();
  expect(user.junco(['doctor']).stdout).toContain('start it with "junco run"');
  user.service('install');
  for (const { stdout, stderr } of [user.junco(['doctor']), user.junco(['pair'])]) {
    expect(stdout + stderr).toContain('"junco service start"');
    expect(stdout + stderr).not.toContain('junco run');
  }
});

test('a renewal that fails keeps the unit that was there', () => {
  const user = newUser();
  user.service('install');
  const before = user.unit();
  expect(user.service('install', { FAIL: 'enable' }, ROOT).status).toBe(1);
  expect(user.unit()).toBe(before);
});

test('a service whose Junco is gone says so, and installing again mends it', () => {
  const user = newUser();
  user.service('install');
  rmSync(join(user.home, 'dist/junco.js'));
  expect(user.service('start', {}, ROOT).stderr).toContain('junco.js, which is no longer there');
  user.service('install', {}, ROOT);
  expect(user.service('start', {}, ROOT).status).toBe(0);
});
