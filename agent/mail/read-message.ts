import { JuncoError } from '../../shared/errors.ts';
import { readableAttachments } from './attachments/kinds.ts';
import { withoutBanner } from './banners.ts';
import { readContent } from './content.ts';
import { detectSignals } from './detect-signals.ts';
import type { Message } from './document.ts';
import { documentHeaders, documentSubject } from './document-headers.ts';
import { envelopeOf, readHeaders } from './headers.ts';
import { identify } from './identity.ts';
import { LIMITS } from './limits.ts';
import { readParts } from './mime.ts';
import { splitMessage } from './raw-message.ts';

export interface ReadOptions {
  /** The published classifiers read all of a message's text. Junco's own need only its start. */
  wholeBody?: boolean;
  /** How much of the message is read. */
  bytes?: number;
}

/** Reads one message, which may be cut off anywhere. The result depends on nothing but the bytes. */
export async function readMessage(
  raw: Uint8Array,
  { wholeBody = false, bytes = LIMITS.messageBytes }: ReadOptions = {},
): Promise<Message> {
  const split = splitMessage(raw, bytes);
  if (split.headers.size === 0 && /^\s*<(?:!doctype html|html)/i.test(split.body.toString('latin1', 0, 100))) {
    // Mail programs also save a message as its HTML alone.
    split.headers.set('content-type', ['text/html']);
  }
  if (split.headers.size === 0) {
    const cause = raw.length === 0 ? 'is empty' : 'does not begin with mail headers';
    throw new JuncoError(`The message ${cause}; give Junco its full source, such as a saved .eml file.`);
  }
  const headers = readHeaders(split.headers);
  const envelope = envelopeOf(headers);
  const { parts, omissions } = await readParts(split);
  const content = withoutBanner(readContent(parts, wholeBody), envelope.sender);
  // A fetch that stopped at the limit has exactly this length.
  const isCut = raw.length >= bytes;
  if (isCut) omissions.push(`only the first ${bytes / 2 ** 20} MiB was read`);
  const hasUnreadAttachments =
    content.body.length < LIMITS.littleCharacters &&
    ((isCut && parts.length > 1) || readableAttachments(parts).length > 0);

  return {
    identity: identify(raw, split),
    envelope,
    document: {
      subject: documentSubject(envelope.subject),
      body: content.body,
      headers: documentHeaders(headers, envelope.messageId),
      links: content.links,
      structure: content.structure,
      signals: detectSignals(headers, envelope, content),
    },
    omissions,
    ...(hasUnreadAttachments && { hasUnreadAttachments }),
  };
}
