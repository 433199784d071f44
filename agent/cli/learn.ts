import { randomUUID } from 'node:crypto';
import { Argument, type Command } from 'commander';
import { JuncoError } from '../../shared/errors.ts';
import type { Replies } from '../../shared/replies.ts';
import type { Label } from '../../shared/verdict.ts';
import { counted } from '../../shared/wording.ts';
import { jsonOption, messageIds, PATHS_HELP, withChoices } from './arguments.ts';
import { withCall } from './connect.ts';
import { fail, type JsonOption, note, report } from './output.ts';

async function learn(label: Label, paths: string[], options: JsonOption & { identity?: string[] }): Promise<void> {
  const { identity: ids } = options;
  if (paths.length > 0 === Boolean(ids)) throw new JuncoError('Name message files or add --identity, but not both.');
  const { sendInBatches } = await import('./batches.ts');
  const batch = randomUUID();
  const total: Replies['learn'] = { learned: 0, known: 0, unreadable: [] };
  const since = Date.now();
  const { change } = await withCall('write', async (call) => {
    const replies = ids
      ? [await call('relabel', { label, ids })]
      : sendInBatches(paths, (messages) => call('learn', { label, messages, batch }));
    for await (const reply of replies) {
      total.learned += reply.learned;
      total.known += reply.known;
      total.unreadable.push(...reply.unreadable);
      for (const { source, error } of reply.unreadable) fail(`${source}: ${error}`);
    }
    return call('expectedCatch', { since });
  });
  report(options, total, ({ learned, known }) =>
    process.exitCode && learned + known === 0
      ? []
      : [`Learned ${counted(learned, 'message')} as ${label}${known > 0 ? `; ${known} already known` : ''}.`],
  );
  if (change) note(change);
}

export function addLearnCommand(program: Command): void {
  program
    .command('learn')
    .description('learn messages in files as good mail (ham) or as spam')
    .addArgument(withChoices(new Argument('<label>', 'what the messages are'), ['ham', 'spam']))
    .argument('[path...]', PATHS_HELP)
    .option(
      '--identity <id...>',
      'instead of files: correct these lessons, from the report of "junco eval --mine"',
      messageIds,
    )
    .addOption(jsonOption())
    .action(learn);
}
