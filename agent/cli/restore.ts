import { resolve } from 'node:path';
import type { Command } from 'commander';
import { signInCommand } from '../../shared/sign-in.ts';
import { counted } from '../../shared/wording.ts';
import { jsonOption } from './arguments.ts';
import { write } from './connect.ts';
import { type JsonOption, report } from './output.ts';

export function addRestoreCommand(program: Command): void {
  program
    .command('restore')
    .description('add a backup to what Junco has learned, and take its settings')
    .argument('<file>')
    .addOption(jsonOption())
    .action(async (file: string, options: JsonOption) =>
      report(options, await write('restore', { path: resolve(file) }), ({ lessons, accounts }) => [
        `Restored ${counted(lessons, 'new lesson')}, the history, the whitelist, the block list and the settings.`,
        ...accounts.map(({ name }) => `Sign in to ${name} with "${signInCommand(name)}".`),
      ]),
    );
}
