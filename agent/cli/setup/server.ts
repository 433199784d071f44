import { isLoopback } from '../../imap/connection.ts';
import { discover, domainOf, systemLookups } from '../../imap/discovery.ts';
import type { Server } from '../../imap/providers.ts';
import { portAndTls } from '../account.ts';
import { askText, choose, confirm, say } from './dialogue.ts';

function parseServer(typed: string): Server | undefined {
  const url = URL.canParse(`imap://${typed}`) ? new URL(`imap://${typed}`) : undefined;
  if (!url?.hostname || url.pathname || url.username || url.port === '0') return undefined;
  const host = url.hostname.replace(/^\[|\]$/g, '').toLowerCase();
  return { host, ...portAndTls({ port: url.port ? Number(url.port) : undefined }) };
}

export async function askServer(before?: Server): Promise<Server> {
  const typed = await askText('IMAP server, as host or host:port', {
    initial: before && `${before.host}:${before.port}`,
    problemWith: (answer) =>
      parseServer(answer) ? undefined : 'Give it like imap.example.org or imap.example.org:993.',
  });
  const server = parseServer(typed) as Server;
  if (server.port === 993 || (server.port === 143 && !isLoopback(server.host))) return server;
  const kinds: [Server['tls'], string][] = [
    ['implicit', 'SSL/TLS'],
    ['starttls', 'STARTTLS'],
  ];
  if (isLoopback(server.host)) kinds.push(['none', 'None, as the server is on this computer']);
  return { ...server, tls: await choose('Encryption', kinds, server.tls) };
}

export async function findServer(address: string): Promise<Server & { user?: string }> {
  const found = await discover(address, systemLookups(domainOf(address)));
  if (!found) {
    say('info', `Junco found no IMAP server for ${domainOf(address)}. Your mail program's account settings name it.`);
    return askServer();
  }
  const { provider, needsConfirming, user = address } = found;
  const server = { ...found.server, user };
  if (!needsConfirming) {
    say('success', `Your mail is at ${provider ? `${provider.name} (${server.host})` : server.host}.`);
    return server;
  }
  say('warn', `Published settings say that your mail is at ${server.host}, which is outside ${domainOf(address)}.`);
  return (await confirm('Is that your provider? It will be sent your password.', false)) ? server : askServer();
}
