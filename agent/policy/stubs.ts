import type { Envelope } from '../mail/document.ts';

/** "Retrieval using the IMAP4 protocol failed for the following message: 7". A translation keeps the name and number. */
const STUB_SUBJECT = /^Retrieval using the IMAP4 protocol failed|IMAP4.*[:：]\s*\d+\s*$/;

/** What Exchange shows in place of an appointment, a contact or anything else that is not mail. */
export function isStub({ subject, delivered }: Pick<Envelope, 'subject' | 'delivered'>): boolean {
  return !delivered && STUB_SUBJECT.test(subject);
}
