import type { Command } from 'commander';
import { counted } from '../../shared/wording.ts';
import type { Filing } from '../policy/filing.ts';
import { jsonOption } from './arguments.ts';
import { columns, type JsonOption, report } from './output.ts';

/** Each reason for skipping, as it follows a number. */
const SKIPPED = {
  trash: 'in Trash',
  draft: 'among drafts and other mail that you did not receive',
  suspect: 'that may be spam, going by a folder\'s name or another filter; "junco learn spam" takes such a folder',
  copies: 'that the export holds more than once',
  older: 'older than those that were taken',
  known: 'that Junco knew already',
  trusted: 'in Junk, from senders that you write to or keep mail from',
  legitimate: 'in Junk that look like good mail',
  notSent: 'in Sent that you did not send',
  unreadable: 'that could not be read',
  notMail: 'of the files, as not mail',
};

export interface ImportReport {
  dryRun: boolean;
  folders: { name: string; filing: Filing; messages: number }[];
  ham: number;
  spam: number;
  sent: number;
  /** The addresses that Sent added to the whitelist. A dry run cannot tell. */
  allowed: number | null;
  undoId: number | null;
  skipped: Partial<Record<keyof typeof SKIPPED, number>>;
}

const COUNTS_AS: Record<Filing, string> = {
  kept: 'good mail',
  rescued: 'good mail, by your mark',
  junk: 'spam',
  sent: 'sent',
  trash: 'trash',
  draft: 'not received',
  suspect: 'maybe spam',
};

function describeImport({ dryRun, folders, ham, spam, sent, allowed, undoId, skipped }: ImportReport): string[] {
  const number = (count: number): string => count.toLocaleString('en').padStart(9);
  const left = Object.entries(SKIPPED).flatMap(([cause, text]) => {
    const count = skipped[cause as keyof typeof SKIPPED];
    return count ? `${number(count)} ${text}` : [];
  });
  const people = allowed === null ? 'the people you wrote to' : counted(allowed, 'new address', 'new addresses');
  return [
    'Found:',
    ...columns(folders.map(({ name, filing, messages }) => [number(messages), COUNTS_AS[filing], name])),
    ...(left.length > 0 ? [dryRun ? 'Would skip:' : 'Skipped:', ...left] : []),
    `${dryRun ? 'Would learn' : 'Learned'} ${counted(ham, 'good message')} and ${counted(spam, 'spam', 'spam')}.`,
    ...(sent > 0 ? [`${dryRun ? 'Would allow' : 'Allowed'} ${people}, from ${counted(sent, 'sent message')}.`] : []),
    ...(dryRun
      ? ['Nothing was changed. Junco would also skip mail that it knows, and Junk from senders you trust.']
      : []),
    ...(undoId === null ? [] : [`"junco undo ${undoId}" takes it all back.`]),
  ];
}

export function addImportCommand(program: Command): void {
  program
    .command('import')
    .description('learn from exported mail, by its folders, labels and junk marks')
    .argument(
      '<path...>',
      'a Google Takeout (mbox, gzipped or zip), a Thunderbird profile, a Maildir or an Apple Mail folder',
    )
    .option('--dry-run', 'only show what would be learned')
    .addOption(jsonOption())
    .action(async (paths: string[], options: JsonOption & { dryRun?: boolean }) => {
      const { importExports } = await import('./importing.ts');
      report(options, await importExports(paths, options.dryRun ?? false), describeImport);
    });
}
