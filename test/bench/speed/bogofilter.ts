import { execFileSync, spawnSync } from 'node:child_process';
import { makeTemporaryFolder, removeFolder } from '../../../scripts/rigs/system.ts';
import { rateWithProcessEach } from './row.ts';

export const hasBogofilter = () => !spawnSync('bogofilter', ['-V']).error;

export function openBogofilter() {
  const home = makeTemporaryFolder('bogofilter');
  const run = (args: string[]) => execFileSync('bogofilter', ['-C', '-e', '-d', home, ...args]);
  return {
    run,
    /** Messages a second, with a process for each, as it filters mail. */
    rateSingly: (flag: string, paths: string[]) =>
      rateWithProcessEach(['bogofilter', '-C', '-e', '-d', home, flag], paths),
    close: () => removeFolder(home),
  };
}
