import { decodeMessageIds } from './header-values.ts';
import { LIMITS } from './limits.ts';
import type { Part } from './mime.ts';
import { firstHeader, type RawHeaders } from './raw-message.ts';

const DAEMON = /(?:^|[\s<"])(?:mailer-daemon|postmaster)\b/i;
const REPORT = /^\s*multipart\/report\b[^]*(?:delivery-status|disposition-notification)/i;
const RETURNED_PART = /^message\/|^text\/rfc822-headers$/;
const RETURNED_ID = /^[> \t]{0,8}(?:original-)?message-id:\s{0,20}(<[^<>\s]{1,998}>)/gim;

/** A delivery report or read receipt (RFC 3464 and 8098), or the free text that Exim and qmail send instead. */
export function isBounce(headers: RawHeaders): boolean {
  return (
    REPORT.test(firstHeader(headers, 'content-type')) ||
    firstHeader(headers, 'return-path').trim() === '<>' ||
    headers.has('x-failed-recipients') ||
    DAEMON.test(firstHeader(headers, 'from'))
  );
}

/** The Message-IDs in what a bounce returns. The headers of a message that is shown inline are only in the raw body. */
export function returnedIds(body: Buffer, parts: Part[]): string[] {
  const decoded = parts.map(({ type, text, file }) => (file && RETURNED_PART.test(type) ? file.bytes : text));
  const ids = [body, ...decoded].flatMap((source) => {
    const text = typeof source === 'string' ? source : source.toString('latin1', 0, LIMITS.messageBytes);
    return Array.from(text.matchAll(RETURNED_ID), ([, id = '']) => id);
  });
  return [...new Set(ids)].slice(0, LIMITS.references).flatMap(decodeMessageIds);
}
