import { execFile } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { makeTemporaryFolder, removeFolder } from '../../scripts/rigs/system.ts';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** A copy of the source as a clone has it, and a way to run programs on a system with no compiler. */
export function copySource() {
  const folder = makeTemporaryFolder('package');
  const source = join(folder, 'source');
  const leftOut = ['.git', 'node_modules', 'dist'];
  cpSync(ROOT, source, { recursive: true, filter: (path) => !leftOut.includes(relative(ROOT, path)) });

  const brokenTools = join(folder, 'broken-tools');
  mkdirSync(brokenTools);
  for (const tool of ['cc', 'c++', 'gcc', 'g++', 'make']) {
    writeFileSync(join(brokenTools, tool), '#!/bin/sh\nexit 1\n', { mode: 0o755 });
  }
  const env = {
    ...process.env,
    PATH: brokenTools + delimiter + process.env.PATH,
    npm_config_prefer_offline: 'true',
    npm_config_audit: 'false',
    npm_config_fund: 'false',
    npm_config_update_notifier: 'false',
  };

  return {
    folder,
    source,
    run: async (cwd: string, program: string, ...args: string[]) =>
      (await promisify(execFile)(program, args, { cwd, env, maxBuffer: Infinity })).stdout,
    /** Saves installing them again. */
    borrowPackages: () => {
      mkdirSync(join(source, 'node_modules'));
      for (const name of readdirSync(join(ROOT, 'node_modules')).filter((each) => !each.startsWith('.'))) {
        symlinkSync(join(ROOT, 'node_modules', name), join(source, 'node_modules', name));
      }
    },
    close: () => removeFolder(folder),
  };
}
