import type { Message } from '../document.ts';
import { decodePart } from '../decode.ts';
import { readHtml } from '../html.ts';
import { LIMITS } from '../limits.ts';
import { cutLink, cutLinksInText } from '../links.ts';
import { readMessageAndParts } from '../read-message.ts';
import type { Signal } from '../signals.ts';
import { cut, tidy } from '../text.ts';
import { type Attachment, type Extract, readableAttachments, Skipped } from './kinds.ts';
import { isPaperwork } from './paperwork.ts';

const plain = (text: string): Extract => ({ text, targets: [], omissions: [] });

async function extractFrom({ kind, bytes, charset }: Attachment, depth: number): Promise<Extract> {
  switch (kind) {
    case 'PDF':
      return (await import('./pdf.ts')).readPdf(bytes);
    case 'picture':
      return plain(await (await import('./picture.ts')).readPicture(bytes));
    case 'invitation':
      return (await import('./invitation.ts')).readInvitation(decodePart(bytes, charset));
    case 'text file':
      return plain(decodePart(bytes, charset));
    case 'web page': {
      const { text, targets } = readHtml(decodePart(bytes, charset, 'html'));
      return { text, targets, omissions: [] };
    }
    case 'message': {
      if (depth === LIMITS.attachedDepth) throw new Skipped(`it lies over ${LIMITS.attachedDepth} messages deep`);
      const { document, omissions } = await readWhole(bytes, depth + 1);
      const targets = document.links.map((link) => `//${link}`);
      return { text: `${document.subject} ${document.body}`, targets, omissions };
    }
  }
}

/** The message with the text and links of its attachments. Nothing here bounds time or memory: see AttachmentReader. */
export async function readWhole(raw: Uint8Array, depth = 0): Promise<Message> {
  const { message: quick, parts } = await readMessageAndParts(raw, { bytes: LIMITS.wholeBytes });
  const { hasUnreadAttachments, ...message } = quick;
  if (!hasUnreadAttachments) return message;
  // The largest first, so that a row of icons cannot use up the limit.
  const attachments = readableAttachments(parts).sort((a, b) => b.bytes.length - a.bytes.length);
  const omissions = new Set(message.omissions);
  if (attachments.length > LIMITS.attachments) omissions.add(`only ${LIMITS.attachments} attachments were read`);
  const cutOff = raw.length >= LIMITS.wholeBytes ? parts.at(-1)?.file?.bytes : undefined;

  const extracts: Extract[] = [];
  for (const attachment of attachments.slice(0, LIMITS.attachments)) {
    try {
      if (attachment.bytes === cutOff) throw new Skipped('it is too large');
      extracts.push(await extractFrom(attachment, depth));
    } catch (error) {
      omissions.add(`an attached ${attachment.kind} was skipped: ${Skipped.reason(error)}`);
    }
  }
  for (const omission of extracts.flatMap((extract) => extract.omissions)) omissions.add(omission);

  // An invitation often comes twice, as a part and as a file.
  const texts = new Set(extracts.map(({ text }) => cut(tidy(text), LIMITS.bodyCharacters)));
  const { text, links } = cutLinksInText(tidy([...texts].join(' ')));
  const targets = extracts.flatMap((extract) => extract.targets).flatMap((target) => cutLink(target) ?? []);
  const { document } = message;
  return {
    ...message,
    document: {
      ...document,
      body: cut(`${document.body} ${text}`.trim(), LIMITS.bodyCharacters),
      links: [...new Set([...document.links, ...targets, ...links])].slice(0, LIMITS.links),
      signals: text ? [...document.signals, 'text-in-attachment' satisfies Signal] : document.signals,
    },
    omissions: [...omissions],
    ...(text && { attached: { bodyAlone: document, isPaperwork: [...texts].some(isPaperwork) } }),
  };
}
