import { domainOf } from '../mail/address.ts';

// An entry of either list is an address, `@example.org`, or `*.example.org` for that domain and all below it.

const GMAIL = /^(gmail|googlemail)\.com$/;
/** Above the length of any domain, which is what ranks the wildcards. */
const EXACTNESS = { domain: 1000, address: 1001, tagged: 1002 };

/** One spelling for all that reach the same place: Gmail ignores dots, and has two domains. */
export function canonical(entry: string): string {
  const at = entry.lastIndexOf('@');
  return at > 0 && GMAIL.test(domainOf(entry)) ? `${entry.slice(0, at).replaceAll('.', '')}@gmail.com` : entry;
}

/** The canonical address without its `+tag`. */
export const mailboxOf = (address: string): string => canonical(address).replace(/^([^+"@]+)\+[^@]*@/, '$1@');

export const isAddress = (entry: string): boolean => entry.lastIndexOf('@') > 0;

export function exactnessOf(entry: string): number {
  if (isAddress(entry)) return mailboxOf(entry) === canonical(entry) ? EXACTNESS.address : EXACTNESS.tagged;
  return entry.startsWith('@') ? EXACTNESS.domain : entry.length;
}

/**
 * People who hand out a tagged address answer from their plain one. One tag never stands for another, since services
 * such as Stripe give each customer a tag.
 */
export function isSameCorrespondent(entry: string, sender: string): boolean {
  const [first, second] = [canonical(entry), canonical(sender)];
  return first === second || first === mailboxOf(sender) || mailboxOf(entry) === second;
}

/** The typed entries of one list. */
export class Entries {
  private readonly byCanonical: Map<string, string>;
  private readonly byMailbox: Map<string, string>;

  constructor(typed: string[]) {
    const entries = typed.map((entry) => entry.toLowerCase());
    this.byCanonical = new Map(entries.map((entry) => [canonical(entry), entry]));
    this.byMailbox = new Map(entries.filter(isAddress).map((entry) => [mailboxOf(entry), entry]));
  }

  /** The most exact entry that covers the sender. */
  covering(sender: string): string | null {
    const labels = domainOf(sender).split('.');
    const wildcards = labels.map((_, index) => `*.${labels.slice(index).join('.')}`);
    const key = [canonical(sender), mailboxOf(sender), `@${domainOf(sender)}`, ...wildcards].find((each) =>
      this.byCanonical.has(each),
    );
    return this.byCanonical.get(key ?? '') ?? null;
  }

  /** An entry that is this plain address with a tag. */
  taggedFormOf(sender: string): string | null {
    return this.byMailbox.get(canonical(sender)) ?? null;
  }
}
