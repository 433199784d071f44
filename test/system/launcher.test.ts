import { spawn } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { taskScheduler } from '../../agent/service/os/task-scheduler.ts';
import { endProcess, makeTemporaryFolder, removeFolder } from '../../scripts/rigs/system.ts';
import { waitFor } from '../../scripts/rigs/wait-for.ts';

test('the Windows launcher restarts a Junco that failed, and stops it when the task is ended', async () => {
  const folder = makeTemporaryFolder('launcher');
  onTestFinished(() => removeFolder(folder));
  const junco = join(folder, 'junco.cjs');
  const failsOnce = `const { existsSync, writeFileSync } = require('node:fs');
    if (!existsSync('failed')) process.exit((writeFileSync('failed', ''), 1));
    process.on('SIGTERM', () => process.exit(writeFileSync('stopped', '')));
    writeFileSync('restarted', '');
    setTimeout(() => {}, 60_000);`;
  writeFileSync(junco, failsOnce);
  const manager = taskScheduler('junco', folder);
  const launcher = manager.companions[0]!;
  writeFileSync(launcher, manager.render({ node: process.execPath, junco, environment: {} })[launcher]!);

  const task = spawn('sh', ['-c', '"$@" & wait', 'task', process.execPath, launcher], { cwd: folder });
  onTestFinished(() => endProcess(task));
  await waitFor(() => existsSync(join(folder, 'restarted')));
  await endProcess(task, 'SIGKILL');
  await waitFor(() => expect(existsSync(join(folder, 'stopped'))).toBe(true));
});
