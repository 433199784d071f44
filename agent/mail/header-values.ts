import { isUtf8 } from 'node:buffer';
import libmime from 'libmime';
import addressparser from 'nodemailer/lib/addressparser';
import { normaliseAddress } from './address.ts';
import { decodePart } from './decode.ts';
import { LIMITS } from './limits.ts';
import type { RawHeaders } from './raw-message.ts';
import { rememberedAcrossMail } from './remembered.ts';
import { cut, tidy } from './text.ts';

const CACHED_HEADERS = 1000;
const WORDED_HEADERS = ['subject', 'from', 'to', 'reply-to', 'organization'];

export interface NamedAddress {
  name: string;
  /** In the form of `normaliseAddress`. */
  address: string | null;
}

const EIGHT_BIT = /[\x80-\xff]/;

/** Some programs leave bytes unescaped in an encoded word, where they are in that word's charset. */
function bytesOf(value: string): Buffer {
  const escaped = value.replace(/=\?[\w-]+\?q\?[^?]*\?=/gi, (word) =>
    word.replace(/[\x80-\xff]/g, (byte) => `=${byte.charCodeAt(0).toString(16)}`),
  );
  return Buffer.from(escaped, 'latin1');
}

const fromBytes = (value: string): string => (EIGHT_BIT.test(value) ? bytesOf(value).toString() : value);

/** RFC 6532 allows raw UTF-8 in headers. Older programs write them in the charset of the text. */
export function inUtf8(headers: RawHeaders, charset: string | undefined): RawHeaders {
  const isLegacy = (value: string): boolean => EIGHT_BIT.test(value) && !isUtf8(bytesOf(value));
  const recode = (value: string): string => Buffer.from(decodePart(bytesOf(value), charset)).toString('latin1');
  if (!charset || !WORDED_HEADERS.some((name) => headers.get(name)?.some(isLegacy))) return headers;
  return new Map(
    [...headers].map(([name, values]) => [name, values.map((one) => (isLegacy(one) ? recode(one) : one))]),
  );
}

function decodeWords(text: string): string {
  return text.includes('=?') ? tidy(libmime.decodeWords(text)) : text;
}

/** A raw header value as one line of text. */
export function decodeText(value: string): string {
  return decodeWords(tidy(fromBytes(value)));
}

/** Words are decoded after parsing, so that an encoded name can never pass for an address. */
export const decodeAddresses = rememberedAcrossMail(CACHED_HEADERS, (value): NamedAddress[] => {
  if (value === '') return [];
  return addressparser(tidy(fromBytes(value)), { flatten: true }).map(({ name, address }) => ({
    name: decodeWords(name),
    address: normaliseAddress(address),
  }));
});

/** Each id with its angle brackets, which some programs leave out. */
export function decodeMessageIds(value: string): string[] {
  const text = decodeText(value);
  const ids = text.match(/<[^<>]+>/g) ?? (/^[^\s<>]+$/.test(text) ? [`<${text}>`] : []);
  return ids.map((id) => cut(id.replaceAll(' ', ''), LIMITS.messageIdCharacters));
}
