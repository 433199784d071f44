import type { Command } from 'commander';
import type { ChosenUse } from '../../shared/api/accounts.ts';
import { FOLDER_USES, type FolderChoice, type FolderUse } from '../../shared/folder-uses.ts';
import { jsonOption } from './arguments.ts';
import { withCall } from './connect.ts';
import { columns, type JsonOption, report } from './output.ts';
import { trainWithProgress } from './progress.ts';

export type UseOptions = Partial<Record<FolderUse, string[]>>;

export const USE_NAMES: Record<FolderUse, string> = { good: 'good mail', spam: 'spam', neither: 'neither' };

export function withUseOptions(command: Command): Command {
  const collect = (folder: string, earlier: string[] = []): string[] => [...earlier, folder];
  return command
    .option('--good <folder>', "count this folder's mail as good; can be repeated", collect)
    .option('--spam <folder>', 'likewise as spam', collect)
    .option('--neither <folder>', 'likewise as neither, so that it teaches nothing', collect);
}

export const chosenUses = (options: UseOptions): ChosenUse[] =>
  FOLDER_USES.flatMap((use) => (options[use] ?? []).map((folder) => ({ folder, use })));

function describeFolders(choices: FolderChoice[]): string[] {
  const rows = choices.map(({ path, use, usual, fixed }) => [
    path,
    USE_NAMES[use],
    fixed ?? (use === usual ? '' : 'your choice'),
  ]);
  return columns([['FOLDER', 'COUNTS AS', 'WHY'], ...rows]);
}

async function folders(typed: string, options: UseOptions & JsonOption): Promise<void> {
  const folderUses = chosenUses(options);
  // Even a listing signs in, which may store a rotated OAuth grant.
  const choices = await withCall('write', async (call) => {
    if (folderUses.length > 0) {
      const { name } = await call('accountSet', { name: typed, changes: {}, folderUses });
      await trainWithProgress(call, name);
    }
    return call('accountFolders', { name: typed });
  });
  report(options, choices, describeFolders);
}

export function addFoldersCommand(account: Command): void {
  withUseOptions(account.command('folders').argument('<name>'))
    .description('show or choose which folders count as good mail, spam or neither')
    .addOption(jsonOption())
    .action(folders);
}
