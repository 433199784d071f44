import { domainOf } from '../mail/address.ts';
import type { Document } from '../mail/document.ts';
import { LIMITS } from '../mail/limits.ts';
import { hostOf } from '../mail/links.ts';
import { siteOf } from '../mail/sites.ts';

export type IdentifierKind = 'address' | 'domain' | 'name' | 'name-at-domain' | 'signer' | 'outcome' | 'link';
export type Identifier = [kind: IdentifierKind, value: string];

const MAX_LINK_DOMAINS = 8;

function senderIdentifiers(from: string): Identifier[] {
  const start = from.lastIndexOf('<');
  // A header that was cut may end in an address that is only part of the display name.
  if (start === -1 || !from.endsWith('>') || from.length >= LIMITS.headerCharacters) return [];
  const address = from.slice(start + 1, -1);
  const domain = siteOf(domainOf(address));
  const name = from.slice(0, start).trim().toLowerCase();
  const identifiers: Identifier[] = [
    ['address', address],
    ['domain', domain],
  ];
  if (name !== '') identifiers.push(['name', name], ['name-at-domain', `${name} ${domain}`]);
  return identifiers;
}

/** Who sent a message, who vouches for it and where it leads, each as one whole value. */
export function identifiersOf({ headers, links, signals }: Document): Identifier[] {
  const identifiers: Identifier[] = [];
  for (const [header, value] of headers.slice(0, LIMITS.headers)) {
    if (header === 'from' && !signals.includes('no-single-sender')) identifiers.push(...senderIdentifiers(value));
    else if (header === 'dkim-signature') identifiers.push(['signer', siteOf(value)]);
    else if (header === 'authentication-results')
      for (const outcome of value.split(' ')) identifiers.push(['outcome', outcome]);
  }
  const domains = new Set(links.slice(0, LIMITS.links).map((link) => siteOf(hostOf(link))));
  for (const domain of [...domains].slice(0, MAX_LINK_DOMAINS)) identifiers.push(['link', domain]);
  return identifiers;
}
