import { Resolver } from 'node:dns/promises';
import { isIP } from 'node:net';
import { networkInterfaces } from 'node:os';
import { SECOND } from '../../shared/time.ts';
import { isLoopback } from '../imap/connection.ts';
import { codeOf } from '../store/json-file.ts';

export interface Network {
  hasAddress(): boolean;
  resolve(host: string): Promise<unknown>;
}

const SYSTEM: Network = {
  hasAddress: () =>
    Object.values(networkInterfaces()).some((addresses) =>
      addresses?.some(({ internal, address }) => !internal && !/^(fe80:|169\.254\.)/i.test(address)),
    ),
  // Unlike `lookup`, this tells a name that does not exist from a resolver that does not answer.
  resolve: (host) => new Resolver({ timeout: 3 * SECOND, tries: 1 }).resolve4(host),
};

/** Whether the network is not to blame for trouble with `host`. Asks nothing but that name, of the system's resolver. */
export async function isOnline(host: string, connectedHosts: string[], network = SYSTEM): Promise<boolean> {
  if (isLoopback(host) || connectedHosts.some((other) => !isLoopback(other))) return true;
  if (!network.hasAddress()) return false;
  if (isIP(host)) return true;
  return network.resolve(host).then(
    () => true,
    (error) => ['ENOTFOUND', 'ENODATA'].includes(codeOf(error) ?? ''),
  );
}
