import type { Envelope, Owner } from '../mail/document.ts';
import { isUnexpectedlyUnsigned } from '../mail/impersonation.ts';

type Person = Pick<Owner, 'ownAddresses' | 'knownSenders'>;

export interface Whitelist extends Person {
  /** Typed addresses and `@domains`. */
  typed: ReadonlySet<string>;
  hasLearned(address: string): boolean;
  /** It has a learned entry, which is held back. */
  isSuppressed(address: string): boolean;
}

/** Each reason for which an entry does not protect a message, as it completes "... is on your whitelist, but ...". */
export const LAPSES = {
  'fails-dmarc': 'this message failed authentication (DMARC)',
  'own-address': 'anyone can claim to write from your own address',
  unsigned: 'this message is unsigned, and that sender has always signed',
  junked: 'you have junked mail from that sender',
} as const;
type Lapse = keyof typeof LAPSES;

/** The entry that matches a message's sender. */
export interface Listing {
  entry: string;
  lapse: Lapse | null;
}

function signOfForgery({ sender, failsDmarc, author }: Envelope, { ownAddresses, knownSenders }: Person): Lapse | null {
  if (failsDmarc) return 'fails-dmarc';
  if (sender !== null && ownAddresses.has(sender)) return 'own-address';
  return isUnexpectedlyUnsigned(author, knownSenders) ? 'unsigned' : null;
}

export function isForged(envelope: Envelope, person: Person): boolean {
  return envelope.sender === null || signOfForgery(envelope, person) !== null;
}

export function listingOf(envelope: Envelope, whitelist: Whitelist): Listing | null {
  const { sender } = envelope;
  if (sender === null) return null;
  if (whitelist.typed.has(sender) || whitelist.hasLearned(sender)) {
    return { entry: sender, lapse: signOfForgery(envelope, whitelist) };
  }
  const domain = sender.slice(sender.lastIndexOf('@'));
  if (!whitelist.typed.has(domain)) return whitelist.isSuppressed(sender) ? { entry: sender, lapse: 'junked' } : null;
  // With a login that has no domain, that name at a whitelisted domain is likely the person's own address.
  const mayBeOwn = whitelist.ownAddresses.has(sender.slice(0, -domain.length));
  return { entry: domain, lapse: mayBeOwn ? 'own-address' : signOfForgery(envelope, whitelist) };
}

/** The entry that protects a message, if any. */
export function protectingEntry(listing: Listing | null): string | null {
  return listing && !listing.lapse ? listing.entry : null;
}

/** A `known` sender has a ham lesson. A forgery is a stranger's, whatever address it shows. */
export type Standing = 'whitelisted' | 'known' | 'stranger';

export function standingOf(envelope: Envelope, whitelist: Whitelist, hasHam: () => boolean): Standing {
  if (protectingEntry(listingOf(envelope, whitelist)) !== null) return 'whitelisted';
  return !isForged(envelope, whitelist) && hasHam() ? 'known' : 'stranger';
}
