import { readFile } from 'node:fs/promises';
import type { Command } from 'commander';
import { CONTACTS_FILE } from '../../shared/api/senders.ts';
import { JuncoError, messageOf } from '../../shared/errors.ts';
import type { WhitelistEntry } from '../../shared/replies.ts';
import { counted, describeWhitelisting } from '../../shared/wording.ts';
import { jsonOption } from './arguments.ts';
import { read, write } from './connect.ts';
import { confirmSweeping, ENTRY_HELP, YES_HELP } from './list-entries.ts';
import { columns, type JsonOption, report } from './output.ts';

function describeWhitelist(entries: WhitelistEntry[]): string[] {
  if (entries.length === 0) return ['There are no such entries; add one with "junco whitelist add".'];
  return columns(entries.map((entry) => [entry.entry, describeWhitelisting(entry)]));
}

function describeChange(verb: string): (entries: string[]) => string[] {
  return (entries) => (entries.length > 0 ? entries.map((entry) => `${verb} ${entry}`) : ['Nothing was changed.']);
}

async function importContacts(name: string, options: JsonOption & { remove?: boolean }): Promise<void> {
  const content = await readFile(name, 'base64').catch((error) => {
    throw new JuncoError(`Cannot read ${name} (${messageOf(error)}); check the path.`);
  });
  const { remove } = options;
  report(options, await write('whitelistImport', { name, content, remove }), ({ found, changed, skipped }) => [
    `Found ${counted(found, 'address', 'addresses')}, and ${remove ? 'took back' : 'newly whitelisted'} ${changed}.`,
    ...skipped.map((value) => `Skipped ${value}, which is not a valid address.`),
  ]);
}

async function add(entries: string[], options: JsonOption & { yes?: boolean }): Promise<void> {
  const [first = ''] = entries;
  if (entries.length === 1 && CONTACTS_FILE.test(first)) return importContacts(first, options);
  const confirmed = await confirmSweeping('Whitelist', entries, options.yes);
  report(options, await write('whitelistAdd', { entries, confirmed }), describeChange('Whitelisted'));
}

export function addWhitelistCommand(program: Command): void {
  const whitelist = program.command('whitelist').description('manage the senders whose mail is never moved');
  whitelist
    .command('add')
    .description('whitelist senders')
    .argument('<entry...>', ENTRY_HELP)
    .option('-y, --yes', YES_HELP)
    .addOption(jsonOption())
    .action(add);
  whitelist
    .command('import')
    .description('whitelist your contacts')
    .argument('<file>', 'a vCard or CSV file')
    .option('--remove', 'take back the import of this file')
    .addOption(jsonOption())
    .action(importContacts);
  whitelist
    .command('remove')
    .description('take senders off the whitelist')
    .argument('<entry...>', ENTRY_HELP)
    .addOption(jsonOption())
    .action(async (entries: string[], options: JsonOption) =>
      report(options, await write('whitelistRemove', { entries }), describeChange('Removed')),
    );
  whitelist
    .command('list')
    .description('list typed and learned entries')
    .argument('[search]', 'only entries that contain this')
    .addOption(jsonOption())
    .action(async (search: string | undefined, options: JsonOption) =>
      report(options, await read('whitelistList', { search }), describeWhitelist),
    );
}
