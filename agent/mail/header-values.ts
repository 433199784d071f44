import libmime from 'libmime';
import addressparser from 'nodemailer/lib/addressparser';
import { normaliseAddress } from './address.ts';
import { LIMITS } from './limits.ts';
import { rememberedAcrossMail } from './remembered.ts';
import { cut, tidy } from './text.ts';

const CACHED_HEADERS = 1000;

export interface NamedAddress {
  name: string;
  /** In the form of `normaliseAddress`. */
  address: string | null;
}

/** RFC 6532 allows raw UTF-8 in headers. */
function fromBytes(value: string): string {
  if (!/[\x80-\xff]/.test(value)) return value;
  // Some programs leave bytes unescaped in an encoded word, where they are in that word's charset.
  const escaped = value.replace(/=\?[\w-]+\?q\?[^?]*\?=/gi, (word) =>
    word.replace(/[\x80-\xff]/g, (byte) => `=${byte.charCodeAt(0).toString(16)}`),
  );
  return Buffer.from(escaped, 'latin1').toString();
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
