import type { Envelope } from '../mail/document.ts';

export interface InSent {
  envelope: Envelope;
  /** It was seen in a watched folder or in Junk, or bears Gmail's label for the inbox. */
  seenReceived: boolean;
}

/** Anything can be dragged to Sent, and Gmail files there whatever bears the person's address. */
export function wasReallySent({ envelope, seenReceived }: InSent, ownAddresses: ReadonlySet<string>): boolean {
  const { sender, recipients, delivered, authenticated, failsDmarc } = envelope;
  if (sender === null || failsDmarc) return false;
  const isFromOwn = ownAddresses.has(sender);
  // Some people fill Sent with a blind copy to themselves.
  if (delivered || seenReceived) return isFromOwn && authenticated;
  return isFromOwn || !recipients.some((recipient) => ownAddresses.has(recipient));
}
