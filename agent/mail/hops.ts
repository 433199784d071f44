import { withoutCommentsAndQuotes } from './authentication.ts';
import { repeatedHeader } from './headers.ts';
import type { RawHeaders } from './raw-message.ts';
import { tidy } from './text.ts';

const ADDRESS_LITERAL = /\[(?:IPv6:)?[\da-f.:]+\]|\b\d+\.\d+\.\d+\.\d+\b/gi;
const LOOPBACK = /^\[?(?:127\.[\d.]+|(?:IPv6:)?::1)\]?$/i;

const protocolOf = (received: string): string =>
  /^from \S+ by \S+ with (\w+)/i.exec(tidy(withoutCommentsAndQuotes(received)))?.[1]?.toLowerCase() ?? '';

/** No stranger speaks LMTP to a server, or connects from its loopback address. */
function isInternal(received: string): boolean {
  if (!/^\s*from\b/i.test(received) || protocolOf(received).startsWith('lmtp')) return true;
  return received.match(ADDRESS_LITERAL)?.every((address) => LOOPBACK.test(address)) ?? false;
}

/**
 * SpamAssassin starts its wrapper with a Received line of its own. Anyone can copy that, but the server that takes
 * the copy in puts its own hop above.
 */
export function wasWrappedOnArrival(headers: RawHeaders): boolean {
  const hops = repeatedHeader(headers, 'received');
  const filter = hops.findIndex((hop) => protocolOf(hop) === 'spamassassin');
  return filter !== -1 && hops.slice(0, filter).every(isInternal) && !headers.has('authentication-results');
}

/**
 * The original with the hops that it made inside a filter's wrapper. All other mail has them, so spam that was learned
 * without them would make them a sign of good mail.
 */
export function withLaterHops(wrapper: RawHeaders, original: RawHeaders): RawHeaders {
  const later = repeatedHeader(wrapper, 'received').filter((hop) => protocolOf(hop) !== 'spamassassin');
  const hops = new Set([...later, ...(original.get('received') ?? [])]);
  const returnPath = original.get('return-path') ?? wrapper.get('return-path');
  const headers = new Map(original).set('received', [...hops]);
  return returnPath ? headers.set('return-path', returnPath) : headers;
}
