import { JuncoError } from '../../shared/errors.ts';
import { readableAttachments } from './attachments/kinds.ts';
import { authorOf } from './author.ts';
import { withoutBanner } from './banners.ts';
import { returnedIds } from './bounces.ts';
import { readContent } from './content.ts';
import { detectSignals } from './detect-signals.ts';
import type { Letter, Message } from './document.ts';
import { documentHeaders, documentSubject } from './document-headers.ts';
import { inUtf8 } from './header-values.ts';
import { envelopeOf, readHeaders, senderOf } from './headers.ts';
import { wasWrappedOnArrival, withLaterHops } from './hops.ts';
import { identify } from './identity.ts';
import { LIMITS } from './limits.ts';
import { type Part, type Parts, readParts } from './mime.ts';
import { type RawHeaders, type RawMessage, splitMessage } from './raw-message.ts';
import { findWrapper } from './wrappers.ts';

export interface ReadOptions {
  /** The published classifiers read all of a message's text. Junco's own need only its start. */
  wholeBody?: boolean;
  /** How much of the message is read. */
  bytes?: number;
}

type Opened = Letter & Parts & Pick<Message, 'wrapping'>;

const PROOFS = ['authentication-results', 'dkim-signature'];

function readLetter(raw: RawMessage, parts: Part[], wholeBody: boolean): Letter {
  const headers = readHeaders(inUtf8(raw.headers, parts.find(({ text, charset }) => text && charset)?.charset));
  const envelope = envelopeOf(headers);
  const content = withoutBanner(readContent(parts, wholeBody), envelope.sender);
  const document = {
    subject: documentSubject(envelope.subject),
    body: content.body,
    headers: documentHeaders(headers, envelope.messageId),
    links: content.links,
    structure: content.structure,
    signals: detectSignals(headers, envelope, content),
  };
  if (envelope.bounce) envelope.references.push(...returnedIds(raw.body, parts));
  return { envelope: { ...envelope, author: authorOf(document, envelope.sender) }, document };
}

function withProofsOf(source: RawHeaders | null, { headers, body }: RawMessage): RawMessage {
  const own = [...headers].filter(([name]) => !PROOFS.includes(name));
  const proofs = [...(source ?? [])].filter(([name]) => PROOFS.includes(name));
  return { headers: new Map([...own, ...proofs]), body };
}

async function open(raw: RawMessage, wholeBody: boolean, depth = 0): Promise<Opened> {
  const read = await readParts(raw);
  const outer = { ...readLetter(raw, read.parts, wholeBody), ...read };
  const wrapper = depth < LIMITS.wrappers ? await findWrapper(raw, read.parts) : null;
  if (!wrapper) return outer;
  const { kind } = wrapper;
  const original =
    kind === 'filter'
      ? { ...wrapper.original, headers: withLaterHops(raw.headers, wrapper.original.headers) }
      : wrapper.original;
  const cover = readLetter(raw, wrapper.cover, wholeBody).document;
  if (kind === 'forward') {
    if (cover.body.length > LIMITS.noteCharacters || cover.links.length > 0) return outer;
    const { envelope, document } = await open(original, wholeBody, depth + 1);
    return { ...outer, wrapping: { kind, original: { envelope, document } } };
  }

  const headers = readHeaders(original.headers);
  const isSameSender = senderOf(headers) === outer.envelope.sender;
  if (kind === 'filter' && isSameSender && wasWrappedOnArrival(raw.headers)) {
    const inner = await open(original, wholeBody, depth + 1);
    const report = readLetter(original, wrapper.cover, wholeBody).document;
    return { wrapping: { kind, cover: report, isLocal: true }, ...inner };
  }
  // What the original says of its own authentication is the word of whoever wrapped it.
  const inner = await open(withProofsOf(isSameSender ? raw.headers : null, original), wholeBody, LIMITS.wrappers);
  const { envelope, document } = inner;
  const failsDmarc = outer.envelope.failsDmarc || (isSameSender && headers.authentication.failsDmarc);
  const references = [...outer.envelope.references, ...(kind === 'filter' ? envelope.references : [])];
  return {
    ...inner,
    envelope: { ...outer.envelope, failsDmarc, references },
    wrapping: kind === 'filter' ? { kind, cover, isLocal: false } : { kind, cover, original: { envelope, document } },
  };
}

/** As `readMessage`, with the parts that its Document was made from. */
export async function readMessageAndParts(
  raw: Uint8Array,
  { wholeBody = false, bytes = LIMITS.messageBytes }: ReadOptions = {},
): Promise<{ message: Message; parts: Part[] }> {
  const split = splitMessage(raw, bytes);
  if (split.headers.size === 0 && /^\s*<(?:!doctype html|html)/i.test(split.body.toString('latin1', 0, 100))) {
    // Mail programs also save a message as its HTML alone.
    split.headers.set('content-type', ['text/html']);
  }
  if (split.headers.size === 0) {
    const cause = raw.length === 0 ? 'is empty' : 'does not begin with mail headers';
    throw new JuncoError(`The message ${cause}; give Junco its full source, such as a saved .eml file.`);
  }
  const { parts, ...opened } = await open(split, wholeBody);
  // A fetch that stopped at the limit has exactly this length.
  const isCut = raw.length >= bytes;
  if (isCut) opened.omissions.push(`only the first ${bytes / 2 ** 20} MiB was read`);
  const hasUnreadAttachments =
    opened.document.body.length < LIMITS.littleCharacters &&
    ((isCut && parts.length > 1) || readableAttachments(parts).length > 0);
  const message = { identity: identify(raw, split), ...opened, ...(hasUnreadAttachments && { hasUnreadAttachments }) };
  return { message, parts };
}

/** Reads one message, which may be cut off anywhere. The result depends on nothing but the bytes. */
export async function readMessage(raw: Uint8Array, options?: ReadOptions): Promise<Message> {
  return (await readMessageAndParts(raw, options)).message;
}
