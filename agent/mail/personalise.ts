import type { Document, Letter, Owner } from './document.ts';
import { detectImpersonation } from './impersonation.ts';
import type { Signal } from './signals.ts';

/** Stands for each of the person's addresses. One plain word, so that no tokeniser splits it. */
export const OWN_ADDRESS = 'youraddress';

let latest: { addresses: string; pattern: RegExp } | undefined;

function patternFor(address: string): string {
  const literal = address.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  // Links and bounce addresses spell it as user%40example.org and list-user=example.org@host.
  return `(?<![\\w.+-])${literal}|(?<![a-z0-9])${literal.replace('@', '(?:=|%40)')}`;
}

function ownAddressPattern(ownAddresses: ReadonlySet<string>): RegExp | null {
  // A login need not be an address.
  const list = [...ownAddresses].filter((address) => address.includes('@'));
  if (list.length === 0) return null;
  const addresses = list.join('\n');
  if (latest?.addresses !== addresses) {
    latest = { addresses, pattern: new RegExp(`(?:${list.map(patternFor).join('|')})(?![.-]?[a-z0-9])`, 'gi') };
  }
  return latest.pattern;
}

/** The Document as it reads for this person. */
export function personalise({ document, envelope }: Letter, owner: Owner): Document {
  const personal: Signal[] = [];
  if (envelope.references.some((id) => owner.hasSent(id))) personal.push('replies-to-own-mail');
  if (envelope.sender !== null && owner.ownAddresses.has(envelope.sender)) personal.push('from-own-address');
  else if (envelope.author && owner.knownSenders)
    personal.push(...detectImpersonation(envelope.author, owner.knownSenders));

  const pattern = ownAddressPattern(owner.ownAddresses);
  const mask = (text: string): string => (pattern ? text.replace(pattern, OWN_ADDRESS) : text);
  return {
    subject: mask(document.subject),
    body: mask(document.body),
    headers: document.headers.map(([name, value]) => [name, mask(value)]),
    links: document.links.map(mask),
    structure: document.structure,
    signals: [...document.signals, ...personal],
  };
}
