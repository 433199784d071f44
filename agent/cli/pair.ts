import type { Command } from 'commander';
import { builtFile } from '../built-file.ts';
import { jsonOption } from './arguments.ts';
import { read } from './connect.ts';
import { type JsonOption, report } from './output.ts';

export interface Invitation {
  code: string;
  expiresAt: number;
  addOn: string;
  storeAddOn: string;
}

export async function invite(): Promise<Invitation> {
  return {
    ...(await read('pairingCode', {})),
    addOn: builtFile('junco.xpi'),
    storeAddOn: builtFile('junco-store.xpi'),
  };
}

export function describeInvitation({ code, expiresAt, addOn, storeAddOn }: Invitation): string[] {
  return [
    '1. In Thunderbird, open Add-ons and Themes, choose "Install Add-on From File" from the gear menu, and pick',
    `     ${addOn}`,
    '   If your Thunderbird refuses add-ons with full access, pick the one without the sidebar:',
    `     ${storeAddOn}`,
    `2. Paste this code into the page that opens, or into Junco's panel. It works once, for ${Math.round((expiresAt - Date.now()) / 60_000)} minutes.`,
    `     ${code}`,
  ];
}

export function addPairCommand(program: Command): void {
  program
    .command('pair')
    .description('connect the Thunderbird add-on')
    .addOption(jsonOption())
    .action(async (options: JsonOption) => report(options, await invite(), describeInvitation));
}
