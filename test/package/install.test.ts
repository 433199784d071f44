import { execFile } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { delimiter, join, relative } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { afterAll, beforeAll, expect, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { makeTemporaryFolder, removeFolder } from '../../scripts/rigs/system.ts';
import { ham, spam } from '../rigs/messages.ts';
import { setSceneWithAccount } from '../rigs/scene.ts';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const folder = makeTemporaryFolder('package');
const source = join(folder, 'source');
const brokenTools = join(folder, 'broken-tools');

const env = {
  ...process.env,
  PATH: brokenTools + delimiter + process.env.PATH,
  npm_config_prefer_offline: 'true',
  npm_config_audit: 'false',
  npm_config_fund: 'false',
  npm_config_update_notifier: 'false',
};
const run = (cwd: string, program: string, ...args: string[]) => promisify(execFile)(program, args, { cwd, env });

beforeAll(async () => {
  mkdirSync(brokenTools);
  for (const tool of ['cc', 'c++', 'gcc', 'g++', 'make']) {
    writeFileSync(join(brokenTools, tool), '#!/bin/sh\nexit 1\n', { mode: 0o755 });
  }
  const leftOut = ['.git', 'node_modules', 'dist'];
  cpSync(ROOT, source, { recursive: true, filter: (path) => !leftOut.includes(relative(ROOT, path)) });
  await run(source, 'git', 'init');
  await run(source, 'git', 'add', '.');
  const author = ['-c', 'user.name=Test', '-c', 'user.email=test@example.org', '-c', 'commit.gpgsign=false'];
  await run(source, 'git', ...author, 'commit', '--quiet', '--message=Source');
});
afterAll(() => removeFolder(folder));

async function expectToFilter(command: string, dist: string) {
  for (const name of ['starter.bin', 'junco.xpi', 'junco-store.xpi', 'dashboard/dashboard.js']) {
    expect(statSync(join(dist, name)).size).toBeGreaterThan(10_000);
  }
  const { person, junco } = await setSceneWithAccount();
  const [bad, good] = [spam(), ham()];
  await person.deliver([bad, good]);
  await promisify(execFile)(command, ['run', '--once'], { cwd: folder, env: { ...env, JUNCO_HOME: junco.home } });
  expect([await person.foldersOf(bad), await person.foldersOf(good)]).toEqual([['Junk'], ['INBOX']]);
}

test('the tarball holds no stale chunk, and installs globally as a junco that filters', async () => {
  mkdirSync(join(source, 'dist'));
  writeFileSync(join(source, 'dist/chunk-STALE.js'), '');
  await run(source, 'npm', 'pack');
  const prefix = join(folder, 'global prefix');
  await run(source, 'npm', 'install', '--global', '--prefix', prefix, `./junco-${manifest.version}.tgz`);
  removeFolder(join(source, 'node_modules'));

  const dist = join(prefix, 'lib/node_modules/junco/dist');
  expect(readdirSync(dist)).not.toContain('chunk-STALE.js');
  await expectToFilter(join(prefix, 'bin/junco'), dist);

  await run(folder, 'npm', 'uninstall', '--global', '--prefix', prefix, 'junco');
  expect(readdirSync(join(prefix, 'bin'))).toEqual([]);
});

test('a git address installs as a junco that filters', async () => {
  const project = join(folder, 'my project');
  mkdirSync(project);
  writeFileSync(join(project, 'package.json'), '{}');
  await run(project, 'npm', 'install', `git+${pathToFileURL(source).href}`);
  await expectToFilter(join(project, 'node_modules/.bin/junco'), join(project, 'node_modules/junco/dist'));
});
