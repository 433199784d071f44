import { type Command, Option } from 'commander';
import { jsonOption, PATHS_HELP, withChoices } from './arguments.ts';
import type { ExportOptions } from './exporting.ts';

export function addExportCommand(program: Command): void {
  program
    .command('export')
    .description('write your lessons, or the given mail, as a corpus that "junco eval" reads')
    .argument('<folder>', 'a new or empty folder')
    .option('--ham <path...>', `instead of the lessons: ${PATHS_HELP}`)
    .option('--spam <path...>', 'likewise')
    .addOption(
      withChoices(new Option('--format <format>', 'an index of .eml files, or GenSpam XML'), [
        'index',
        'genspam',
      ]).default('index'),
    )
    .option('--anonymise', 'replace names, numbers, addresses and links')
    .addOption(jsonOption())
    .action(async (folder: string, options: ExportOptions) =>
      (await import('./exporting.ts')).exportCorpus(folder, options),
    );
}
