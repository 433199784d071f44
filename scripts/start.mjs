import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import * as prompts from '@clack/prompts';
import { ROOT, run } from './run-program.mjs';

const JUNCO = join(ROOT, 'dist/junco.js');
const junco = (args) => run(process.execPath, [JUNCO, ...args]);

const TWO_WAYS = `Junco has no account yet. There are two ways to go on:

  Add one, with its password on standard input, then run npm start again:
    node dist/junco.js account add NAME --host HOST --port 993 --user USER --password-stdin

  Or watch it work on a sample mailbox:
    npm run demo`;

function readStatus() {
  const { status, stdout } = spawnSync(process.execPath, [JUNCO, 'status', '--json'], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  if (status !== 0) process.exit(status ?? 1);
  return JSON.parse(stdout);
}

async function askWhatNext() {
  const answer = await prompts.select({
    message: 'Junco has no account yet.',
    options: [
      { value: 'add', label: 'Add my mailbox', hint: 'Junco learns from it and keeps those lessons on this computer' },
      { value: 'demo', label: 'Run the demo', hint: 'a sample mailbox, no account needed' },
    ],
  });
  if (prompts.isCancel(answer)) process.exit(130);
  return answer;
}

const runAgent = () => junco(['run', ...process.argv.slice(2)]);

if (readStatus().accounts.length > 0) {
  await runAgent();
} else if (!process.stdin.isTTY || !process.stdout.isTTY) {
  console.log(TWO_WAYS);
} else if ((await askWhatNext()) === 'demo') {
  await run(process.execPath, ['scripts/demo.mjs']);
} else {
  await junco(['setup']);
  if (!readStatus().running) await runAgent();
}
