import type { Command } from 'commander';
import type { BlockEntry, Replies } from '../../shared/replies.ts';
import { jsonOption } from './arguments.ts';
import { read, write } from './connect.ts';
import { confirmSweeping, ENTRY_HELP, YES_HELP } from './list-entries.ts';
import { columns, indent, type JsonOption, report } from './output.ts';

const SOURCES: Record<BlockEntry['source'], string> = {
  typed: 'you added it',
  newsletter: 'its newsletters, since you kept junking them',
};

function describeBlocks({ entries, offers }: Replies['blockList']): string[] {
  const blocked = columns(entries.map(({ entry, source }) => [entry, SOURCES[source]]));
  const offer =
    'You keep junking mail from these. Accept with "junco block add", or decline with "junco block remove":';
  return [
    ...(entries.length > 0 ? blocked : ['There are no such entries; add one with "junco block add".']),
    ...(offers.length > 0 ? ['', offer, ...indent(offers, 2)] : []),
  ];
}

async function add(entries: string[], options: JsonOption & { yes?: boolean }): Promise<void> {
  const confirmed = await confirmSweeping('Block', entries, options.yes);
  report(options, await write('blockAdd', { entries, confirmed }), ({ entries: added, unlisted }) => [
    ...added.map((entry) => `Blocked ${entry}`),
    ...unlisted.map((entry) => `Took ${entry} off the whitelist`),
  ]);
}

export function addBlockCommand(program: Command): void {
  const block = program.command('block').description('manage the senders whose new mail goes to Junk');
  block
    .command('add')
    .description('block senders')
    .argument('<entry...>', ENTRY_HELP)
    .option('-y, --yes', YES_HELP)
    .addOption(jsonOption())
    .action(add);
  block
    .command('remove')
    .description('lift blocks, or decline offers to block')
    .argument('<entry...>', ENTRY_HELP)
    .addOption(jsonOption())
    .action(async (entries: string[], options: JsonOption) =>
      report(options, await write('blockRemove', { entries }), (removed) => removed.map((entry) => `Removed ${entry}`)),
    );
  block
    .command('list')
    .description('list blocked senders, and those that Junco offers to block')
    .argument('[search]', 'only entries that contain this')
    .addOption(jsonOption())
    .action(async (search: string | undefined, options: JsonOption) =>
      report(options, await read('blockList', { search }), describeBlocks),
    );
}
