import type { Command } from 'commander';
import { shortId } from '../../shared/history.ts';
import type { ScanResult } from '../../shared/replies.ts';
import { counted } from '../../shared/wording.ts';
import { jsonOption, messageIds } from './arguments.ts';
import { write } from './connect.ts';
import { describeMessage, formatScore, type JsonOption, report } from './output.ts';
import { NO_ACCOUNTS } from './status.ts';

function describeFolder({ account, folder, scanned, spam, unsure, unreadable }: ScanResult): string[] {
  const counts = `${spam.length} spam, ${unsure} unsure${unreadable > 0 ? `, ${unreadable} unreadable` : ''}`;
  return [
    `${account}, ${folder}: ${counted(scanned, 'message')}, ${counts}`,
    ...spam.map((message) => {
      const line = `  ${shortId(message.identity)}${formatScore(message.score).padStart(5)}  ${describeMessage(message)}`;
      return message.spared ? `${line} (stays: ${message.spared})` : line;
    }),
  ];
}

function describeOutcome(results: ScanResult[], applied: boolean): string {
  if (results.length === 0) return NO_ACCOUNTS;
  const moved = results.reduce((sum, result) => sum + result.moved, 0);
  if (applied) return `Moved ${counted(moved, 'message')} to Junk.`;
  const movable = results.flatMap(({ spam }) => spam).filter(({ spared }) => !spared).length;
  return movable > 0
    ? `Nothing was moved; add --apply to move ${counted(movable, 'message')} to Junk, and --except ID to leave one out.`
    : 'There is nothing to move.';
}

async function scan(
  folder: string | undefined,
  options: JsonOption & { account?: string; apply?: boolean; except?: string[] },
): Promise<void> {
  const { account, except, apply = false } = options;
  report(options, await write('scan', { account, folder, apply, except }), (results) => [
    ...results.flatMap(describeFolder),
    describeOutcome(results, apply),
  ]);
}

export function addScanCommand(program: Command): void {
  program
    .command('scan')
    .description('score mail that is already delivered')
    .argument('[folder]', 'INBOX unless given')
    .option('--account <name>', 'only this account')
    .option('--apply', 'move the spam to Junk')
    .option('--except <id...>', 'leave these messages where they are', messageIds)
    .addOption(jsonOption())
    .action(scan);
}
