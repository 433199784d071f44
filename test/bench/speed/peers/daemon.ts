import { spawn } from 'node:child_process';
import { chownSync, closeSync, openSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { endProcess, hasEnded } from '../../../../scripts/rigs/system.ts';

const NOBODY = { uid: 65534, gid: 65534 };
const MOST_SECONDS_TO_START = 180;

/** Starts a daemon in `home`, never as root, and waits until its log matches `ready`. Gives the way to stop it. */
export async function startDaemon(home: string, [program, ...args]: string[], ready: RegExp) {
  const isRoot = process.getuid?.() === 0;
  if (isRoot) chownSync(home, NOBODY.uid, NOBODY.gid);
  // Nobody would empty a pipe while a client is run.
  const logPath = join(home, `${basename(program)}.log`);
  const log = openSync(logPath, 'a');
  const env = { PATH: process.env.PATH, HOME: home };
  const child = spawn(program, args, { cwd: home, env, stdio: ['ignore', log, log], ...(isRoot && NOBODY) });
  closeSync(log);

  for (let second = 0; !ready.test(readFileSync(logPath, 'utf8')); second++) {
    if (hasEnded(child) || second === MOST_SECONDS_TO_START) {
      await endProcess(child);
      throw new Error(`${program} did not start: ${readFileSync(logPath, 'utf8').slice(-2000)}`);
    }
    await sleep(1000);
  }
  return () => endProcess(child);
}
