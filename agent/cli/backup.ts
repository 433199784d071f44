import { resolve } from 'node:path';
import type { Command } from 'commander';
import { counted } from '../../shared/wording.ts';
import { jsonOption } from './arguments.ts';
import { write } from './connect.ts';
import { type JsonOption, report } from './output.ts';

export function addBackupCommand(program: Command): void {
  program
    .command('backup')
    .description('write lessons, history, whitelist, block list and settings to a file')
    .argument('<file>')
    .addOption(jsonOption())
    .action(async (file: string, options: JsonOption) =>
      report(options, await write('backup', { path: resolve(file) }), ({ lessons }) => [
        `Saved ${counted(lessons, 'lesson')}, the whitelist, the block list and the settings to ${file}.`,
        'It holds no passwords, but it does hold the text of your mail, so keep it private.',
      ]),
    );
}
