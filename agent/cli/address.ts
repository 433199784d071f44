import type { Command } from 'commander';
import type { OwnAddress } from '../../shared/replies.ts';
import { jsonOption } from './arguments.ts';
import { read, write } from './connect.ts';
import { columns, type JsonOption, report } from './output.ts';

const SOURCES: Record<OwnAddress['source'], string> = {
  login: 'you sign in with it',
  sent: 'you sent mail from it',
  typed: 'you added it',
};

const CHANGES = [
  { name: 'add', operation: 'addressAdd', help: 'count addresses as yours', done: 'now counts as yours' },
  {
    name: 'remove',
    operation: 'addressRemove',
    help: 'stop counting addresses as yours',
    done: 'no longer counts as yours',
  },
] as const;

function describeAddresses(addresses: OwnAddress[]): string[] {
  if (addresses.length === 0) return ['Junco knows no address of yours yet.'];
  return columns(addresses.map(({ address, source }) => [address, SOURCES[source]]));
}

export function addAddressCommand(program: Command): void {
  const command = program.command('address').description('manage your own addresses, which spam often forges');
  command
    .command('list')
    .description('list the addresses that Junco takes for yours')
    .addOption(jsonOption())
    .action(async (options: JsonOption) => report(options, await read('addressList', {}), describeAddresses));
  for (const { name, operation, help, done } of CHANGES) {
    command
      .command(name)
      .description(help)
      .argument('<address...>')
      .addOption(jsonOption())
      .action(async (entries: string[], options: JsonOption) =>
        report(options, await write(operation, { entries }), (addresses) =>
          addresses.map((address) => `${address} ${done}.`),
        ),
      );
  }
}
