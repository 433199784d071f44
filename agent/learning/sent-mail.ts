import type { Envelope } from '../mail/document.ts';
import type { Senders } from '../store/senders.ts';

/** Only the newest so many in Sent are read. */
export const MOST_SENT = 5000;

/** Learns from a message that the person sent who they are and whom they write to. */
export function learnFromSent(senders: Senders, envelope: Envelope, importId: number | null = null): void {
  const { sender, messageId, recipients, automatic } = envelope;
  if (sender) senders.noteSentFrom(sender, importId);
  if (automatic) return;
  if (messageId) senders.addSent(messageId, importId);
  for (const recipient of recipients) senders.recordOnce(recipient, 'sent', importId);
}
