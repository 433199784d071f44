import { read } from './connect.ts';
import { confirmOrRefuse } from './input.ts';

export const ENTRY_HELP = 'an address, @example.org for a domain, or *.example.org for its subdomains too';
export const YES_HELP = 'accept a whole public provider, such as @gmail.com';

/** Whether the person has agreed to entries that cover a whole provider. Without a terminal, the agent refuses them. */
export async function confirmSweeping(verb: string, entries: string[], yes = false): Promise<boolean> {
  if (yes || !process.stdin.isTTY) return yes;
  const sweeping = await read('sweepingEntries', { entries });
  if (sweeping.length > 0)
    await confirmOrRefuse(`Anyone can get an address at ${sweeping.join(' or ')}. ${verb} them all?`);
  return true;
}
