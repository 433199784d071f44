import type { Envelope, Owner } from '../mail/document.ts';
import { isUnexpectedlyUnsigned } from '../mail/impersonation.ts';
import { type Entries, exactnessOf, isAddress, mailboxOf } from './entries.ts';

type Person = Pick<Owner, 'ownAddresses' | 'knownSenders'>;

export interface Whitelist extends Person {
  typed: Entries;
  learnedFor(sender: string): { entry: string; suppressed: boolean } | null;
}

/** Each reason for which an entry does not protect a message, as it completes "You allow ..., but ...". */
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
  isTyped: boolean;
  /** What it counts for against the block list. */
  exactness: number;
}

export function isOwnAddress(address: string, ownAddresses: ReadonlySet<string>): boolean {
  const mailbox = mailboxOf(address);
  return [...ownAddresses].some((own) => mailboxOf(own) === mailbox);
}

/** `entry` is the spelling under which the sender is known, so that adding a tag gains a forger nothing. */
function signOfForgery({ sender, failsDmarc, author }: Envelope, person: Person, entry?: string): Lapse | null {
  if (failsDmarc) return 'fails-dmarc';
  if (sender !== null && isOwnAddress(sender, person.ownAddresses)) return 'own-address';
  const authors = author ? [author.address, mailboxOf(author.address), entry ?? author.address] : [];
  const isUnsigned = (address: string): boolean =>
    isUnexpectedlyUnsigned(author && { ...author, address }, person.knownSenders);
  return [...new Set(authors)].some(isUnsigned) ? 'unsigned' : null;
}

export function isForged(envelope: Envelope, person: Person): boolean {
  return envelope.sender === null || signOfForgery(envelope, person) !== null;
}

export function listingOf(envelope: Envelope, whitelist: Whitelist): Listing | null {
  const { sender } = envelope;
  if (sender === null) return null;
  const covering = whitelist.typed.covering(sender);
  const typed = covering && isAddress(covering) ? covering : whitelist.typed.taggedFormOf(sender);
  const learned = typed ? null : whitelist.learnedFor(sender);
  const address = typed ?? (learned && !learned.suppressed ? learned.entry : null);
  if (address) {
    const exactness = Math.min(exactnessOf(address), exactnessOf(sender));
    return { entry: address, lapse: signOfForgery(envelope, whitelist, address), isTyped: typed !== null, exactness };
  }
  if (!covering) return learned && { entry: learned.entry, lapse: 'junked', isTyped: false, exactness: 0 };
  // With a login that has no domain, that name at a whitelisted domain is likely the person's own address.
  const mayBeOwn = whitelist.ownAddresses.has(sender.slice(0, sender.lastIndexOf('@')));
  const lapse = mayBeOwn ? 'own-address' : signOfForgery(envelope, whitelist);
  return { entry: covering, lapse, isTyped: true, exactness: exactnessOf(covering) };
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
