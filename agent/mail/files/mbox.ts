import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding.js';
import { LIMITS } from '../limits.ts';
import { firstHeader, splitMessage } from '../raw-message.ts';

const MONTH = '(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)';
const TIME = String.raw`\d\d?:\d\d(?::\d\d)?(?: +[A-Z+-][\w+-]{1,8})?`;
/** As asctime writes it, or as in a Date header. */
const DATE = String.raw`[A-Z][a-z]{2},? +(?:${MONTH} +\d\d? +${TIME} +\d{4}|\d\d? +${MONTH} +\d{4} +${TIME})`;
/**
 * A line that begins a message: "From ", then a sender and a whole date or Thunderbird's dash or nothing, then a header.
 * Splitting at every "From ", as mbox libraries do, cuts a saved message at a sentence that starts with the word.
 */
const SEPARATOR = new RegExp(
  String.raw`^From (?:[^\n]{0,300} ${DATE}[^\n]{0,60}|-? ?\r?)\n(?:>From [^\n]{0,400}\n)?[!-9;-~]{1,100}:`,
);
/** Git begins a patch so. It parts messages only in an mbox that git wrote, and is otherwise pasted into one. */
const PATCH = /^\s*From [\da-f]{40,64} Mon Sep 17 00:00:00 2001/;
const SEPARATOR_BYTES = 1024;
/** Thunderbird's Expunged flag, and IMAPDeleted in its second status header. */
const EXPUNGED = 0x0008;
const IMAP_DELETED = 0x0020_0000;

export function startsMbox(bytes: Buffer): boolean {
  return /^\s*From (?![ \t]*:)/.test(legacyHookDecode(bytes.subarray(0, SEPARATOR_BYTES)));
}

type Chunks = AsyncIterable<Buffer> | Iterable<Buffer>;

/** Windows shells save UTF-16, and old Mac programs end lines with CR alone. `start` is the mbox's beginning. */
export async function* withPlainLines(chunks: Chunks, start: Buffer): AsyncGenerator<Buffer> {
  const encoding = getBOMEncoding(start);
  const decoder = encoding?.startsWith('utf-16') ? new TextDecoder(encoding) : null;
  const lacksLf = !start.includes('\n');
  for await (const chunk of chunks) {
    const bytes = decoder ? Buffer.from(decoder.decode(chunk, { stream: true })) : chunk;
    yield lacksLf ? Buffer.from(bytes.toString('latin1').replaceAll('\r', '\n'), 'latin1') : bytes;
  }
}

export function isDeleted(raw: Uint8Array): boolean {
  const { headers } = splitMessage(raw, SEPARATOR_BYTES);
  const flags = (name: string): number => Number.parseInt(firstHeader(headers, name), 16);
  return (flags('x-mozilla-status') & EXPUNGED) !== 0 || (flags('x-mozilla-status2') & IMAP_DELETED) !== 0;
}

/** The messages of an mbox, each with its "From " line and cut to the size that is read. */
export async function* splitMbox(chunks: Chunks): AsyncGenerator<Buffer> {
  let pieces: Buffer[] = [];
  let size = 0;
  let pending: Buffer = Buffer.alloc(0);
  let isFirst = true;
  let isOfPatches = false;

  const keep = (piece: Buffer): void => {
    if (size < LIMITS.wholeBytes) pieces.push(piece);
    size += piece.length;
  };
  const finish = (): Buffer => {
    const message = Buffer.concat(pieces, Math.min(size, LIMITS.wholeBytes));
    pieces = [];
    size = 0;
    return message;
  };
  function* takeUpTo(end: number): Generator<Buffer> {
    let start = 0;
    // Blank lines may stand before the first separator.
    const from = isFirst ? pending.indexOf('From ') : 0;
    if (isFirst) isOfPatches = PATCH.test(pending.toString('latin1', 0, SEPARATOR_BYTES));
    isFirst = false;
    for (let at = pending.indexOf('\nFrom ', from); at !== -1 && at < end; at = pending.indexOf('\nFrom ', at + 1)) {
      const line = pending.toString('latin1', at + 1, at + SEPARATOR_BYTES);
      if (!SEPARATOR.test(line) || (PATCH.test(line) && !isOfPatches)) continue;
      keep(pending.subarray(start, at + 1));
      start = at + 1;
      yield finish();
    }
    keep(pending.subarray(start, end));
    pending = pending.subarray(end);
  }

  for await (const chunk of chunks) {
    pending = Buffer.concat([pending, chunk]);
    // The end waits for the next chunk, since a separator may lie across both.
    if (pending.length > 2 * SEPARATOR_BYTES) yield* takeUpTo(pending.length - SEPARATOR_BYTES);
  }
  yield* takeUpTo(pending.length);
  yield finish();
}
