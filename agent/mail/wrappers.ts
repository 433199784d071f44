import libmime from 'libmime';
import { readableAttachments } from './attachments/kinds.ts';
import type { Wrapping } from './document.ts';
import { type Part, readParts } from './mime.ts';
import { firstHeader, type RawHeaders, type RawMessage, splitMessage } from './raw-message.ts';

/** A message that only carries another. */
export interface Wrapper {
  kind: Wrapping['kind'];
  /** What it says itself. */
  cover: Part[];
  original: RawMessage;
}

/** A note, a report for machines, the original, and a list's footer. */
const MOST_SECTIONS = 4;
/** SpamAssassin's mark, on `message/rfc822` with report_safe 1 and on `text/plain` with report_safe 2. */
const FILTER_MARK = 'x-spam-type';
const FEEDBACK = 'message/feedback-report';

const isMessage = ({ type, filename }: Pick<Part, 'type' | 'filename'>): boolean =>
  type === 'message/rfc822' || type === 'message/global' || /\.eml$/i.test(filename);

function typeOf(headers: RawHeaders): { type: string; params: Record<string, string | undefined> } {
  const { value, params } = libmime.parseHeaderValue(firstHeader(headers, 'content-type').trim());
  return { type: String(value).toLowerCase(), params };
}

/** The top-level parts as they are written. mailparser gives no bytes for a message or a text that is shown inline. */
function sectionsOf(body: Buffer, boundary: string): RawMessage[] {
  const literal = boundary.replace(/\W/g, '\\$&');
  const delimiter = new RegExp(String.raw`(?:^|\r?\n)--${literal}(?:--)?[ \t]*(?:\r?\n|$)`);
  const [, ...sections] = body.toString('latin1').split(delimiter, MOST_SECTIONS + 3);
  return sections
    .filter((section) => section.trim() !== '')
    .map((section) => {
      const bytes = Buffer.from(section, 'latin1');
      return /^\r?\n/.test(section) ? { headers: new Map(), body: bytes } : splitMessage(bytes, bytes.length);
    });
}

function holdsMessage({ headers }: RawMessage): boolean {
  const { type, params } = typeOf(headers);
  return params[FILTER_MARK] === 'original' || isMessage({ type, filename: params.name ?? '' });
}

async function decode({ headers, body }: RawMessage): Promise<RawMessage> {
  const { parts } = await readParts({
    headers: new Map(headers).set('content-type', ['application/octet-stream']),
    body,
  });
  const bytes = parts[0]?.file?.bytes ?? body;
  return splitMessage(bytes, bytes.length);
}

/** Goes by structure alone, since a report may be in any language. `parts` are those of the whole message. */
export async function findWrapper({ headers, body }: RawMessage, parts: Part[]): Promise<Wrapper | null> {
  if (parts.length < 2 || !(parts.some(isMessage) || body.includes(FILTER_MARK))) return null;
  const { type, params } = typeOf(headers);
  const isFeedback = type === 'multipart/report' && params['report-type']?.toLowerCase() === 'feedback-report';
  if (!params.boundary || !(isFeedback || type === 'multipart/mixed')) return null;
  const sections = sectionsOf(body, params.boundary);
  const [carrier, ...others] = sections.filter(holdsMessage);
  if (!carrier || others.length > 0 || sections.length > MOST_SECTIONS) return null;

  const cover = parts.slice(0, 1);
  for (const section of sections) {
    if (section === carrier || typeOf(section.headers).type === FEEDBACK) continue;
    const read = await readParts(section);
    if (read.omissions.length > 0) return null;
    cover.push(...read.parts);
  }
  // A picture beside the original may be what the message is about.
  if (readableAttachments(cover).length > 0) return null;
  const original = await decode(carrier);
  if (original.headers.size === 0) return null;
  const isMarked = typeOf(carrier.headers).params[FILTER_MARK] === 'original';
  return { kind: isFeedback ? 'report' : isMarked ? 'filter' : 'forward', cover, original };
}
