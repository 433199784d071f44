import { randomUUID } from 'node:crypto';
import { Argument, type Command } from 'commander';
import { JuncoError } from '../../shared/errors.ts';
import type { Call, Replies } from '../../shared/replies.ts';
import type { Label } from '../../shared/verdict.ts';
import { counted } from '../../shared/wording.ts';
import { jsonOption, messageIds, PATHS_HELP, withChoices } from './arguments.ts';
import { withCall } from './connect.ts';
import { failToRead, type JsonOption, note, report } from './output.ts';

interface LearnOptions extends JsonOption {
  identity?: string[];
  folder?: string;
  account?: string;
  force?: boolean;
}

type Outcome = Replies['learn'] & Partial<Replies['learnFolder']>;

async function learnFiles(call: Call, label: Label, paths: string[], force = false): Promise<Outcome> {
  const { messagesIn, sendInBatches } = await import('./batches.ts');
  const batch = randomUUID();
  const total: Outcome & { markedAsSpam: number } = { learned: 0, known: 0, unreadable: [], markedAsSpam: 0 };
  let messages = messagesIn(paths);
  if (label === 'ham' && !force)
    messages = (await import('./filed-mail.ts')).withoutSpam(messages, paths.length === 1, () => total.markedAsSpam++);
  for await (const reply of sendInBatches(messages, (some) => call('learn', { label, messages: some, batch }))) {
    const { learned, known, unreadable } = 'error' in reply ? { learned: 0, known: 0, unreadable: [reply] } : reply;
    total.learned += learned;
    total.known += known;
    total.unreadable.push(...unreadable);
  }
  return total;
}

function describeOutcome(label: Label, { learned, known, markedAsSpam, older }: Outcome): string[] {
  if (process.exitCode && learned + known === 0 && !markedAsSpam) return [];
  return [
    `Learned ${counted(learned, 'message')} as ${label}${known > 0 ? `; ${known} already known` : ''}.`,
    ...(markedAsSpam
      ? [
          `Skipped ${counted(markedAsSpam, 'message')} marked as spam by a folder, a label or a junk mark.`,
          '"junco import" learns each message by its mark; --force learns them as ham all the same.',
        ]
      : []),
    ...(older ? ['The folder also has older mail, which was not read.'] : []),
  ];
}

async function learn(label: Label, paths: string[], options: LearnOptions): Promise<void> {
  const { identity: ids, folder, account, force } = options;
  if ([paths[0], ids, folder].filter((choice) => choice !== undefined).length !== 1)
    throw new JuncoError('Say what to learn with exactly one of: message files, --folder, --identity.');
  if (account !== undefined && folder === undefined) throw new JuncoError('Add --folder to say which folder to learn.');
  const since = Date.now();
  await withCall('write', async (call) => {
    let outcome: Outcome;
    if (ids) outcome = await call('relabel', { label, ids });
    else if (folder !== undefined) outcome = await call('learnFolder', { label, folder, account, force });
    else outcome = await learnFiles(call, label, paths, force);
    outcome.unreadable.forEach(failToRead);
    const { change } = await call('expectedCatch', { since });
    report(options, outcome, () => describeOutcome(label, outcome));
    if (change) note(change);
  });
}

export function addLearnCommand(program: Command): void {
  program
    .command('learn')
    .description("learn messages in files, or in an account's folder, as good mail (ham) or as spam")
    .addArgument(withChoices(new Argument('<label>', 'what the messages are'), ['ham', 'spam']))
    .argument('[path...]', PATHS_HELP)
    .option('--folder <folder>', 'instead of files: this folder on the server')
    .option('--account <name>', 'the account that has the folder')
    .option('--force', 'learn as ham even what is marked as spam')
    .option(
      '--identity <id...>',
      'instead of files: correct these lessons, from the report of "junco eval --mine"',
      messageIds,
    )
    .addOption(jsonOption())
    .action(learn);
}
