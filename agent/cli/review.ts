import type { Command } from 'commander';
import { JuncoError } from '../../shared/errors.ts';
import { shortId } from '../../shared/history.ts';
import type { Call, Replies, ReviewItem, ReviewMessage } from '../../shared/replies.ts';
import type { Label } from '../../shared/verdict.ts';
import { counted } from '../../shared/wording.ts';
import { jsonOption, wholeNumber } from './arguments.ts';
import { read, withCall, write } from './connect.ts';
import { columns, describeGrounds, describeMessage, formatScore, type JsonOption, note, report } from './output.ts';

const EVERYTHING = 10_000;

type Options = JsonOption & { limit: number; all?: boolean; rest?: boolean; yes?: boolean };

const KINDS: Record<ReviewItem['kind'], string> = {
  junked: 'in Junk, Junco is not sure',
  learned: 'kept, looks like spam',
  moved: 'moved to Junk',
  spared: 'spam, left in place',
  unsure: 'unsure, left in place',
};

const isInteractive = ({ json }: JsonOption): boolean => !json && process.stdin.isTTY && process.stdout.isTTY;

function rowsOf(items: ReviewItem[]): string[] {
  return columns(
    items.map((item) => [
      shortId(item.identity),
      formatScore(item.score).padStart(3),
      KINDS[item.kind],
      describeMessage(item),
    ]),
  );
}

function describeList({ total, items }: Replies['review']): string[] {
  if (total === 0) return ['There is nothing to review.'];
  return [
    ...rowsOf(items),
    ...(total > items.length ? [`and ${total - items.length} more; raise --limit to see them.`] : []),
    'Read one with "junco review show ID". Settle them with "junco review ham ID..." or "junco review spam ID...".',
    'Ham also allows the sender of a message that is in Junk. If the rest are spam: "junco review spam --rest".',
  ];
}

async function choose(ids: string[], call: Call): Promise<ReviewItem[]> {
  if (ids.length === 0) throw new JuncoError('Give the id of each message, as "junco review" shows it.');
  const { items } = await call('review', { limit: EVERYTHING, all: true });
  return ids.map((id) => {
    const matches = items.filter(({ identity }) => identity.startsWith(id.toLowerCase()));
    if (matches[0] && matches.every(({ identity }) => identity === matches[0]?.identity)) return matches[0];
    throw new JuncoError(`${id} is not the id of one message to review; "junco review" shows them.`);
  });
}

async function settle(label: Label, ids: string[], options: JsonOption): Promise<void> {
  await withCall('write', async (call) => {
    const chosen = await choose(ids, call);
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

function describeText(message: ReviewMessage): string[] {
  const { senderName, sender, subject, date, text, isCut, linkHosts } = message;
  return [
    ...columns([
      ['From', `${sender}${senderName && ` (${senderName})`}`],
      ['Date', date === null ? 'none given' : new Date(date).toLocaleString()],
      ['Subject', subject],
      ...(linkHosts.length > 0 ? [['Links to', linkHosts.join(', ')]] : []),
    ]),
    '',
    ...describeGrounds(message),
    '',
    // The bar keeps a message from passing its words off as Junco's.
    ...text.split('\n').map((line) => `| ${line}`),
    ...(isCut ? ['The rest is left out.'] : []),
  ];
}

async function show(ids: string[], options: JsonOption): Promise<void> {
  await withCall('write', async (call) => {
    for (const { identity, account } of await choose(ids, call))
      report(options, await call('reviewMessage', { identity, account }), describeText);
  });
}

async function settleRest(options: Options): Promise<void> {
  const listed = await read('review', { limit: options.limit, all: options.all });
  const { items } = listed;
  if (items.length > 0 && !options.yes) {
    if (!isInteractive(options))
      throw new JuncoError('Look at "junco review" first, then add --yes to call it all spam.');
    report(options, items, rowsOf);
    const { confirm } = await import('@clack/prompts');
    const message = `Learn ${counted(items.length, 'message')} as spam, and move to Junk what is not there yet?`;
    if ((await confirm({ message, initialValue: false })) !== true) return;
  }
  const rest = items.map(({ identity, account }) => ({ identity, account }));
  report(options, await write('settleRest', { items: rest }), ({ settled, moved, skipped, undoIds }) => [
    `Learned ${counted(settled, 'message')} as spam, and moved ${moved} to Junk.`,
    ...skipped.map(({ identity, why }) => `Skipped ${shortId(identity)}: ${why}`),
    ...(undoIds.length > 0 ? ['"junco undo" takes all of that back.'] : []),
  ]);
}

async function list(options: Options): Promise<void> {
  if (isInteractive(options)) await (await import('./questions.ts')).askAboutDoubtful();
  report(options, await read('review', { limit: options.limit, all: options.all }), describeList);
}

async function review(typed: string | undefined, ids: string[], options: Options): Promise<void> {
  const action = typed?.toLowerCase();
  if (options.rest) {
    if (action !== 'spam' || ids.length > 0)
      throw new JuncoError('Use --rest as "junco review spam --rest", with no ids.');
    return settleRest(options);
  }
  if (action === undefined) return list(options);
  if (action === 'show') return show(ids, options);
  if (action === 'ham' || action === 'spam') return settle(action, ids, options);
  throw new JuncoError(`"junco review" takes ham, spam or show, not "${typed}".`);
}

export function addReviewCommand(program: Command): void {
  program
    .command('review')
    .description('list the mail that may be on the wrong side, read it, or settle it')
    .argument('[action]', 'ham or spam to say what the messages are, or show to read them')
    .argument('[id...]', 'ids from the list')
    .option('--limit <count>', 'how many to list', wholeNumber(EVERYTHING), 50)
    .option('--all', 'also list the unopened spam that Junco moved without a doubt')
    .option('--rest', 'with spam: everything that is listed')
    .option('--yes', 'with --rest: do not ask first')
    .addOption(jsonOption())
    .action(review);
}
