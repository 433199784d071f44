import { EXTERNAL_TAG } from './banners.ts';
import type { Document } from './document.ts';
import { decodeText, type NamedAddress } from './header-values.ts';
import { type Headers, repeatedHeader } from './headers.ts';
import { LIMITS } from './limits.ts';
import { cutLinksInText, hostOf } from './links.ts';
import { firstHeader } from './raw-message.ts';
import type { Signal } from './signals.ts';
import { cut, tidy } from './text.ts';
import { unmask } from './unmask.ts';

const ADDRESS_HEADERS = ['from', 'sender', 'reply-to', 'return-path', 'to', 'cc'] as const;
const TEXT_HEADERS = [
  'organization',
  'x-mailer',
  'user-agent',
  'x-mimeole',
  'x-priority',
  'x-msmail-priority',
  'importance',
  'precedence',
  'auto-submitted',
  'content-language',
  'list-id',
  'list-unsubscribe-post',
];

const VERDICT = String.raw`(?:(?:possible|probable|probably|suspected|likely)[ _-])?(?:spam|junk|bulk|phish(?:ing)?)`;
const SCORE = String.raw`(?:[ :=(/)%?!*+\d.-]|score|high|medium|low){0,30}`;
const FILTER_TAG = new RegExp(
  String.raw`[[{(] ?\*{0,9}${VERDICT}${SCORE}[\]})]|\*{1,9} ?${VERDICT}${SCORE}\*|^${VERDICT} ?:`,
  'gi',
);
const RELAY_HOST = /^(?:[\w-]+(?:\.[\w-]+)*\.[a-z][a-z0-9-]+|\d{1,3}(?:\.\d{1,3}){3}|localhost|unknown)$/;

/** Without the tags that filters add: the model must not merely copy the provider. */
export function documentSubject(subject: string, tricks?: Set<Signal>): string {
  return unmask(cutLinksInText(tidy(subject.replace(FILTER_TAG, ' ').replace(EXTERNAL_TAG, ' '))).text, tricks);
}

function formatAddress({ name, address }: NamedAddress): string {
  return address === null ? unmask(name) : `${unmask(name)} <${address}>`.trimStart();
}

/** The hosts up to the one after "by". What follows is software, ids, the recipient and the date. */
function relayHosts(received: string): string {
  const words = (received.toLowerCase().split(';', 1)[0] ?? '').split(/[\s()[\]=,]+/, 40);
  const by = words.indexOf('by');
  const end = by === -1 ? words.findIndex((word) => word === 'id' || word === 'for') : by + 2;
  const hosts = (end === -1 ? words : words.slice(0, end))
    .map((word) => word.slice(word.lastIndexOf('@') + 1).replace(/\.$/, ''))
    .filter((word) => RELAY_HOST.test(word));
  return [...new Set(hosts)].join(' ');
}

/** The left side often holds the time, so only its pattern is kept, which tells the program that made it. */
function messageIdPattern(id: string): string {
  const [left = '', host] = id.slice(1, -1).split('@');
  const pattern = left.replace(/[\p{L}\p{N}]+/gu, (run) => (/^\d+$/.test(run) ? '0' : 'x'));
  return host === undefined ? pattern : `${pattern}@${host.toLowerCase()}`;
}

/** Its links and addresses hold a token for each recipient. */
function unsubscribeHosts(value: string): string {
  const hosts = cutLinksInText(value).links.map(hostOf);
  return [...(/mailto:/i.test(value) ? ['mailto'] : []), ...hosts].join(' ');
}

/** The fixed list of headers that a classifier may see. docs/reading-mail.md says why it is fixed. */
export function documentHeaders(headers: Headers, messageId: string | null): Document['headers'] {
  const { raw, addresses } = headers;
  const list: Document['headers'] = [];
  const add = (name: string, value: string): void => {
    if (value !== '') list.push([name, cut(value, LIMITS.headerCharacters)]);
  };
  const textOf = (name: string): string => decodeText(firstHeader(raw, name));

  for (const name of ADDRESS_HEADERS) add(name, addresses[name].map(formatAddress).join(', '));
  if (messageId !== null) add('message-id', messageIdPattern(messageId));
  for (const name of TEXT_HEADERS) if (raw.has(name)) add(name, cutLinksInText(textOf(name)).text);
  add('list-unsubscribe', unsubscribeHosts(textOf('list-unsubscribe')));
  add('authentication-results', headers.authentication.outcomes.join(' '));
  for (const domain of headers.signingDomains) add('dkim-signature', domain);
  for (const value of repeatedHeader(raw, 'received')) add('received', relayHosts(value));
  return list.slice(0, LIMITS.headers);
}
