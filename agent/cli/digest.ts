import type { Command } from 'commander';
import { describeDigest } from '../notices/wording.ts';
import { jsonOption } from './arguments.ts';
import { read, write } from './connect.ts';
import { type JsonOption, report } from './output.ts';

async function digest(options: JsonOption & { send?: boolean }): Promise<void> {
  if (options.send) {
    report(options, await write('digestSend', {}), ({ account }) => [`The digest is in the inbox of ${account}.`]);
  } else report(options, await read('digest', {}), (week) => describeDigest(week).lines);
}

export function addDigestCommand(program: Command): void {
  program
    .command('digest')
    .description('show what was caught this week, the closest calls, and any trouble')
    .option('--send', 'put it in the inbox of the account that the setting digestAccount names')
    .addOption(jsonOption())
    .action(digest);
}
