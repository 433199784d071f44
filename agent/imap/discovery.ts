import type { MxRecord, SrvRecord } from 'node:dns';
import { Resolver } from 'node:dns/promises';
import { domainToASCII } from 'node:url';
import { type Download, lookUpAutoconfig } from './autoconfig.ts';
import { download } from './download.ts';
import { type Provider, PROVIDERS, type Server } from './providers.ts';

export interface Lookups {
  download: Download;
  resolveMx(name: string): Promise<MxRecord[]>;
  resolveSrv(name: string): Promise<SrvRecord[]>;
}

export interface Discovery {
  server: Server;
  provider?: Provider;
  /** Where it is not the whole address. */
  user?: string;
  /** A lookup can be forged or wrong, so the person must agree to a server outside the address's domain (RFC 6186, section 6). */
  needsConfirming: boolean;
}

/** RFC 2606 and 6761: no public server knows these. */
const RESERVED = /(^|\.)(test|example|invalid|localhost|example\.(com|net|org))$/;

export function systemLookups(domain: string): Lookups {
  if (RESERVED.test(domain)) {
    return { resolveMx: async () => [], resolveSrv: async () => [], download: async () => undefined };
  }
  const resolver = new Resolver({ timeout: 2000, tries: 2 });
  return { resolveMx: (name) => resolver.resolveMx(name), resolveSrv: (name) => resolver.resolveSrv(name), download };
}

/** Lower-case ASCII, or empty if the address has no valid domain. */
export function domainOf(address: string): string {
  return domainToASCII(/^[^\s@]+@([^\s@/]+)$/.exec(address)?.[1] ?? '');
}

const hostName = (name: string): string => name.toLowerCase().replace(/\.$/, '');
const isOutside = (host: string, domain: string): boolean => !`.${host}`.endsWith(`.${domain}`);
const preset = (provider: Provider): Discovery => ({ server: provider.server, provider, needsConfirming: false });

async function fromMx(domain: string, dns: Lookups): Promise<Discovery | undefined> {
  const records = await dns.resolveMx(domain).catch(() => []);
  // A backup exchange says nothing of where the mailboxes are.
  const [first] = records.toSorted((a, b) => a.priority - b.priority);
  const provider = first && PROVIDERS.find(({ exchanges }) => exchanges?.test(hostName(first.exchange)));
  return provider && preset(provider);
}

async function fromSrv(domain: string, dns: Lookups, tls: 'implicit' | 'starttls'): Promise<Discovery | undefined> {
  const records = await dns.resolveSrv(`${tls === 'implicit' ? '_imaps' : '_imap'}._tcp.${domain}`).catch(() => []);
  // A target of "." says that the service is not offered.
  const [best] = records
    .filter(({ name, port }) => hostName(name) && port > 0)
    .toSorted((a, b) => a.priority - b.priority || b.weight - a.weight);
  if (!best) return undefined;
  const host = hostName(best.name);
  return { server: { host, port: best.port, tls }, needsConfirming: isOutside(host, domain) };
}

async function fromAutoconfig(address: string, lookups: Lookups): Promise<Discovery | undefined> {
  const domain = domainOf(address);
  const found = await lookUpAutoconfig(domain, lookups.download);
  if (!found) return undefined;
  const { server, usesLocalPart } = found;
  const user = usesLocalPart ? address.split('@')[0] : undefined;
  return { server, user, needsConfirming: isOutside(server.host, domain) };
}

/** Finds an address's IMAP server: by its domain, by who takes its mail, by autoconfig, then by its SRV records. */
export async function discover(address: string, lookups: Lookups): Promise<Discovery | undefined> {
  const domain = domainOf(address);
  const provider = PROVIDERS.find(({ domains }) => domains.test(domain));
  if (provider) return preset(provider);
  const [byMx, ...bySrv] = await Promise.all([
    fromMx(domain, lookups),
    fromSrv(domain, lookups, 'implicit'),
    fromSrv(domain, lookups, 'starttls'),
  ]);
  return byMx ?? (await fromAutoconfig(address, lookups)) ?? bySrv.find(Boolean);
}
