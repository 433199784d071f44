import type { Envelope } from '../mail/document.ts';

export interface Whitelist {
  /** Typed addresses and `@domains`. */
  typed: ReadonlySet<string>;
  ownAddresses: ReadonlySet<string>;
  hasLearned(address: string): boolean;
}

export function isForged({ sender, failsDmarc }: Envelope, ownAddresses: ReadonlySet<string>): boolean {
  return sender === null || failsDmarc || ownAddresses.has(sender);
}

/** The entry that protects a message, if any. */
export function protectingEntry(envelope: Envelope, whitelist: Whitelist): string | null {
  const { sender } = envelope;
  if (sender === null || isForged(envelope, whitelist.ownAddresses)) return null;
  if (whitelist.typed.has(sender) || whitelist.hasLearned(sender)) return sender;
  const domain = sender.slice(sender.lastIndexOf('@'));
  // With a login that has no domain, that name at a whitelisted domain is likely the person's own address.
  const mayBeOwn = whitelist.ownAddresses.has(sender.slice(0, -domain.length));
  return whitelist.typed.has(domain) && !mayBeOwn ? domain : null;
}

/** A `known` sender has a ham lesson. A forgery is a stranger's, whatever address it shows. */
export type Standing = 'whitelisted' | 'known' | 'stranger';

export function standingOf(envelope: Envelope, whitelist: Whitelist, hasHam: () => boolean): Standing {
  if (protectingEntry(envelope, whitelist) !== null) return 'whitelisted';
  return !isForged(envelope, whitelist.ownAddresses) && hasHam() ? 'known' : 'stranger';
}
