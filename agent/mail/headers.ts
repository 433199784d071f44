import { type Authentication, readAuthentication } from './authentication.ts';
import { isBounce } from './bounces.ts';
import type { Envelope } from './document.ts';
import { decodeAddresses, decodeMessageIds, decodeText, type NamedAddress } from './header-values.ts';
import { LIMITS } from './limits.ts';
import { firstHeader, type RawHeaders } from './raw-message.ts';
import { cut } from './text.ts';

const ADDRESS_HEADERS = ['from', 'sender', 'reply-to', 'return-path', 'to', 'cc', 'bcc'] as const;

/** The headers that several steps need, decoded once. */
export interface Headers {
  raw: RawHeaders;
  addresses: Record<(typeof ADDRESS_HEADERS)[number], NamedAddress[]>;
  /** As DKIM-Signature headers claim them. No signature is verified. */
  signingDomains: string[];
  authentication: Authentication;
}

export function repeatedHeader(raw: RawHeaders, name: string): string[] {
  return (raw.get(name) ?? []).slice(0, LIMITS.headerRepeats).map((value) => value.slice(0, LIMITS.headerBytes));
}

export function readHeaders(raw: RawHeaders): Headers {
  const addresses = ADDRESS_HEADERS.map((name) => [
    name,
    decodeAddresses(repeatedHeader(raw, name).join(',').slice(0, LIMITS.headerBytes)),
  ]);
  const signingDomains = repeatedHeader(raw, 'dkim-signature').flatMap(
    (value) => /(?:^|;)\s*d\s*=\s*([\w.-]+)/.exec(value)?.[1]?.toLowerCase() ?? [],
  );
  return {
    raw,
    addresses: Object.fromEntries(addresses) as Headers['addresses'],
    signingDomains: [...new Set(signingDomains)],
    authentication: readAuthentication(raw.get('authentication-results') ?? []),
  };
}

export function senderOf({ raw, addresses: { from } }: Headers): string | null {
  const [value = '', ...others] = raw.get('from') ?? [];
  if (others.length > 0 || value.length > LIMITS.headerBytes) return null;
  // An unquoted "Desk, Help <help@example.org>" parses as a name and then an address.
  const senders = from.flatMap(({ address }) => address ?? []);
  return senders.length === 1 ? (senders[0] ?? null) : null;
}

function isAutomatic(raw: RawHeaders): boolean {
  return (
    /^\s*(?!no\b)\w/i.test(firstHeader(raw, 'auto-submitted')) ||
    /auto[_-]reply/i.test(firstHeader(raw, 'precedence') + firstHeader(raw, 'x-precedence')) ||
    ['x-autoreply', 'x-autorespond', 'x-autoresponder'].some((name) => raw.has(name)) ||
    /^\s*multipart\/report/i.test(firstHeader(raw, 'content-type'))
  );
}

/** RFC 3848. Gmail keeps this hop, and a Return-Path, on its copy of mail that was sent through it. */
const isSubmission = (received: string): boolean => /\bwith\s+(?:ESMTPS?A|UTF8SMTPS?A)\b/i.test(received);

function isDelivered(raw: RawHeaders): boolean {
  return (
    ['delivered-to', 'x-original-to', 'authentication-results', 'received-spf'].some((name) => raw.has(name)) ||
    (raw.has('return-path') && raw.has('received') && !isSubmission(firstHeader(raw, 'received')))
  );
}

function isAuthenticated({ raw, authentication }: Headers): boolean {
  if (raw.has('authentication-results')) return authentication.outcomes.includes('dmarc=pass');
  // Hops further down are the sender's to invent.
  return repeatedHeader(raw, 'received').slice(0, 2).some(isSubmission);
}

export function envelopeOf(headers: Headers): Omit<Envelope, 'author'> {
  const { raw, addresses } = headers;
  const ids = (name: string): string[] => decodeMessageIds(firstHeader(raw, name));
  const date = Date.parse(decodeText(firstHeader(raw, 'date')));
  const recipients = [...addresses.to, ...addresses.cc, ...addresses.bcc].flatMap(({ address }) => address ?? []);
  return {
    sender: senderOf(headers),
    subject: cut(decodeText(firstHeader(raw, 'subject')), LIMITS.subjectCharacters),
    date: Number.isNaN(date) ? null : date,
    messageId: ids('message-id')[0] ?? null,
    references: [...new Set([...ids('references'), ...ids('in-reply-to')])].slice(-LIMITS.references),
    bounce: isBounce(raw),
    recipients: [...new Set(recipients)],
    automatic: isAutomatic(raw),
    failsDmarc: headers.authentication.failsDmarc,
    delivered: isDelivered(raw),
    authenticated: isAuthenticated(headers),
  };
}
