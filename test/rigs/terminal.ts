import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { stripVTControlCharacters } from 'node:util';
import { expect } from 'vitest';
import { endProcess } from '../../scripts/rigs/system.ts';
import { waitFor } from '../../scripts/rigs/wait-for.ts';
import type { Junco } from './junco.ts';
import { forThisTest } from './scene.ts';

const COMMAND = fileURLToPath(new URL('../../dist/junco.js', import.meta.url));
const LOOPBACK_ONLY = new URL('./loopback-only.mjs', import.meta.url).href;

/** Runs setup, or another command, on the terminal that util-linux's `script` makes. */
export function openTerminal({ home }: Junco, command = 'setup', variables: Record<string, string> = {}) {
  const env = {
    ...process.env,
    JUNCO_HOME: home,
    SHELL: '/bin/sh',
    NODE: process.execPath,
    COMMAND,
    ARGUMENT: command,
    NODE_OPTIONS: `--import=${LOOPBACK_ONLY}`,
    ...variables,
  };
  const child = spawn('script', ['-qec', 'stty cols 200 rows 50; exec "$NODE" "$COMMAND" "$ARGUMENT"', '/dev/null'], {
    env,
  });
  let output = '';
  let seen = 0;
  child.stdout.setEncoding('utf8').on('data', (text) => (output += text));
  const ended = once(child, 'close').then(([code]) => code);
  const screen = () => stripVTControlCharacters(output);
  return forThisTest({
    ended,
    screen,
    async answer(question: string, keys: string) {
      await waitFor(() => expect(screen().slice(seen)).toContain(question));
      seen = screen().length;
      child.stdin.write(keys);
    },
    close: () => endProcess(child, 'SIGKILL'),
  });
}
