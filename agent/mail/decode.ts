import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import sniffEncoding from 'html-encoding-sniffer';
import { decode } from 'libmime/lib/charset.js';

/** In the charset that the part declares. Without one, by its byte-order mark or for HTML its `meta`, or as UTF-8. */
export function decodePart(bytes: Buffer, charset: string | undefined, type: 'html' | 'plain' = 'plain'): string {
  if (charset) return decode(bytes, charset);
  return legacyHookDecode(bytes, type === 'html' ? sniffEncoding(bytes, { defaultEncoding: 'UTF-8' }) : 'utf-8');
}
