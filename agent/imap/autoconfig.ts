import { domainToASCII } from 'node:url';
import { DomUtils, parseDocument } from 'htmlparser2';
import type { Server } from './providers.ts';

export type Download = (url: string) => Promise<string | undefined>;

export interface Autoconfig {
  server: Server;
  /** The user name is the part of the address before the @. */
  usesLocalPart: boolean;
}

const DATABASE = 'https://autoconfig.thunderbird.net/v1.1/';
const ENCRYPTION = new Map<string, Server['tls']>([
  ['SSL', 'implicit'],
  ['STARTTLS', 'starttls'],
]);

/** The encrypted IMAP servers that a file in Thunderbird's format names, implicit TLS first. */
function serversIn(xml: string, domain: string): Autoconfig[] {
  const entries = DomUtils.findAll(
    ({ name, attribs }) => name === 'incomingServer' && attribs.type === 'imap',
    parseDocument(xml, { xmlMode: true }).children,
  );
  return entries
    .flatMap(({ children }): Autoconfig[] => {
      const field = (name: string): string =>
        DomUtils.textContent(DomUtils.getElementsByTagName(name, children, false, 1)).trim();
      const host = domainToASCII(field('hostname').replace('%EMAILDOMAIN%', domain));
      const port = Number(field('port'));
      const tls = ENCRYPTION.get(field('socketType').toUpperCase());
      const isValid = /^[a-z\d-]+(\.[a-z\d-]+)+$/.test(host) && Number.isInteger(port) && port > 0 && port < 65536;
      if (!tls || !isValid) return [];
      return [{ server: { host, port, tls }, usesLocalPart: field('username') === '%EMAILLOCALPART%' }];
    })
    .toSorted((a, b) => Number(b.server.tls === 'implicit') - Number(a.server.tls === 'implicit'));
}

/** Asks the domain itself, and only then Thunderbird's database. Neither is sent more than the domain. */
export async function lookUpAutoconfig(domain: string, download: Download): Promise<Autoconfig | undefined> {
  const ask = (url: string): Promise<Autoconfig | undefined> =>
    download(url)
      .then((xml) => serversIn(xml ?? '', domain)[0])
      .catch(() => undefined);
  const own = await Promise.all([
    ask(`https://autoconfig.${domain}/mail/config-v1.1.xml`),
    ask(`https://${domain}/.well-known/autoconfig/mail/config-v1.1.xml`),
  ]);
  return own.find(Boolean) ?? ask(DATABASE + domain);
}
