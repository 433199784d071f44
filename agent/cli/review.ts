import { Argument, type Command } from 'commander';
import { JuncoError } from '../../shared/errors.ts';
import type { Replies, ReviewItem } from '../../shared/replies.ts';
import type { Label } from '../../shared/verdict.ts';
import { jsonOption, wholeNumber } from './arguments.ts';
import { read, withCall } from './connect.ts';
import { columns, describeMessage, formatScore, type JsonOption, note, report } from './output.ts';

const ID_LENGTH = 8;
const EVERYTHING = 10_000;

const KINDS: Record<ReviewItem['kind'], string> = {
  junked: 'in Junk, looks good',
  learned: 'kept, looks like spam',
  moved: 'moved to Junk',
  spared: 'spam, left in place',
  unsure: 'unsure, left in place',
};

function describeList({ total, items }: Replies['review']): string[] {
  if (total === 0) return ['There is nothing to review.'];
  return [
    ...columns(
      items.map((item) => [
        item.identity.slice(0, ID_LENGTH),
        formatScore(item.score).padStart(3),
        KINDS[item.kind],
        describeMessage(item),
      ]),
    ),
    ...(total > items.length ? [`and ${total - items.length} more; raise --limit to see them.`] : []),
    'Settle them with "junco review ham ID..." or "junco review spam ID...".',
  ];
}

async function settle(label: Label, ids: string[], options: JsonOption): Promise<void> {
  if (ids.length === 0) throw new JuncoError('Give the id of each message, as "junco review" shows it.');
  await withCall('write', async (call) => {
    const { items } = await call('review', { limit: EVERYTHING });
    const chosen = ids.map((id) => {
      const matches = items.filter(({ identity }) => identity.startsWith(id.toLowerCase()));
      if (matches[0] && matches.every(({ identity }) => identity === matches[0]?.identity)) return matches[0];
      throw new JuncoError(`${id} is not the id of one message to review; "junco review" shows them.`);
    });
    const since = Date.now();
    for (const item of chosen) {
      const { identity, account } = item;
      report(options, await call('settle', { label, identity, account }), ({ taught }) => {
        const moved = taught[0]?.moved ? ` and moved ${label === 'ham' ? 'out of' : 'to'} Junk` : '';
        return [`Learned as ${label}${moved}: ${describeMessage(item)}`];
      });
    }
    const { change } = await call('expectedCatch', { since });
    if (change) note(change);
  });
}

async function list(options: JsonOption & { limit: number }): Promise<void> {
  if (!options.json && process.stdin.isTTY && process.stdout.isTTY)
    await (await import('./questions.ts')).askAboutDoubtful();
  report(options, await read('review', { limit: options.limit }), describeList);
}

export function addReviewCommand(program: Command): void {
  program
    .command('review')
    .description('list the mail that may be on the wrong side, or settle some of it')
    .addArgument(new Argument('[label]', 'what the messages are').choices(['ham', 'spam']))
    .argument('[id...]', 'ids from the list')
    .option('--limit <count>', 'how many to list', wholeNumber(EVERYTHING), 50)
    .addOption(jsonOption())
    .action(async (label: Label | undefined, ids: string[], options: JsonOption & { limit: number }) =>
      label ? settle(label, ids, options) : list(options),
    );
}
