import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding.js';
import { LIMITS } from './limits.ts';

/** Header values by lower-case name, topmost first. They are still folded and hold one character a byte. */
export type RawHeaders = Map<string, string[]>;

export interface RawMessage {
  headers: RawHeaders;
  body: Buffer;
}

const LF = 0x0a;
const CR = 0x0d;
const FIELD = /^([!-9;-~]{1,100})[ \t]*:/;

/** Without a byte-order mark. Windows editors and shells save UTF-16, which becomes UTF-8. */
function withoutMark(raw: Uint8Array, limit: number): Buffer {
  const bytes = Buffer.from(raw.buffer, raw.byteOffset, Math.min(raw.length, limit));
  const encoding = getBOMEncoding(bytes);
  // The parts of a message that is marked as UTF-8 may still be in other charsets.
  if (encoding === 'utf-8') return bytes.subarray(3);
  return encoding ? Buffer.from(legacyHookDecode(bytes)) : bytes;
}

/** Where the body begins: after the first blank line from `start`, or at the end. */
function bodyOffset(bytes: Buffer, start: number): number {
  for (let at = bytes.indexOf(LF, start); at !== -1; at = bytes.indexOf(LF, at + 1)) {
    if (bytes[at + 1] === LF) return at + 2;
    if (bytes[at + 1] === CR && bytes[at + 2] === LF) return at + 3;
  }
  return bytes.length;
}

/** Parts the headers from the body and decodes nothing. Lines that are no header, such as mbox's "From ", are dropped. */
export function splitMessage(raw: Uint8Array, limit: number = LIMITS.messageBytes): RawMessage {
  let bytes = withoutMark(raw, limit);
  // Old Mac programs end lines with CR alone.
  if (!bytes.includes(LF)) bytes = Buffer.from(bytes.toString('latin1').replaceAll('\r', '\n'), 'latin1');
  let start = 0;
  while (bytes[start] === LF || bytes[start] === CR) start++;
  const end = bodyOffset(bytes, start);
  const headers: RawHeaders = new Map();
  for (const line of bytes.toString('latin1', start, end).split(/\r?\n(?![ \t])/)) {
    const field = FIELD.exec(line);
    if (!field?.[1]) continue;
    const name = field[1].toLowerCase();
    const value = line.slice(field[0].length);
    const values = headers.get(name);
    if (values) values.push(value);
    else headers.set(name, [value]);
  }
  return { headers, body: bytes.subarray(headers.size > 0 ? end : start) };
}

export function firstHeader(headers: RawHeaders, name: string): string {
  return headers.get(name)?.[0]?.slice(0, LIMITS.headerBytes) ?? '';
}

/** The forms of mbox disagree on how many `>` they put before "From ", so all of them go. */
export function withoutFromQuoting(text: string): string {
  return text.includes('>From ') ? text.replace(/^>+From /gm, 'From ') : text;
}
