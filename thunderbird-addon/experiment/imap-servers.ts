import type { ImapServer } from '../../shared/api/accounts.ts';
import { load, type Server } from './gecko.ts';

/** Some versions of Thunderbird spell the host's name one way, and some the other. */
type Connectable = Server & { hostname?: string; hostName: string; port: number; socketType: number };

/** By `nsMsgSocketType`. */
const TLS: Record<number, ImapServer['tls']> = { 0: 'none', 3: 'implicit' };

function describe({ hostname, hostName, port, socketType, username }: Connectable): ImapServer {
  return { host: (hostname ?? hostName).toLowerCase(), port, tls: TLS[socketType] ?? 'starttls', user: username };
}

/** Where Thunderbird signs in to each IMAP account. Passwords are not read. */
export function imapServers(): Record<string, ImapServer> {
  const accounts = load('MailServices').accounts.accounts.filter(
    ({ incomingServer }) => incomingServer.type === 'imap',
  );
  return Object.fromEntries(accounts.map(({ key, incomingServer }) => [key, describe(incomingServer as Connectable)]));
}
