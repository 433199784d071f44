import type { Document } from '../mail/document.ts';
import { hostOf } from '../mail/links.ts';
import { loadLibrary } from '../load-library.ts';
import { wordSet } from './patterns.ts';

export type Note = (term: string, placeholder: string) => void;

const ADDRESS_HEADERS = wordSet('from to cc reply-to');
const NAMING_HEADERS = new Set([...ADDRESS_HEADERS, 'sender', 'return-path', 'organization']);
const IMPERSONAL_HEADERS = wordSet('precedence importance x-priority x-msmail-priority auto-submitted');
const IMPERSONAL_VALUE = /^(?:[1-5]|bulk|list|junk|high|normal|low|no|auto-(?:generated|replied))$/i;
/** The "ac" of "ac.uk". Other public suffixes can name a town. */
const DOMAIN_TYPES = wordSet('ac co com edu go gov mil ne net or org');

// A sender can write anything as a tag, an attribute or a type, and "<Ann Smith>" in HTML reads as a tag.
const MARKUP = wordSet(`
  !-- a area b base big blockquote body br button center code div em font form h1 h2 h3 h4 h5 h6 head hr html i iframe img
  input li link map ol option p pre script select small span strong style sub sup table tbody td textarea th thead title
  tr tt u ul action align alt background bgcolor border cellpadding cellspacing class color colspan dir face height href
  id lang method name rel role rowspan size src target type valign value width`);
const PART_TYPES = wordSet(`
  text/plain text/html text/calendar message/rfc822 multipart/mixed multipart/alternative multipart/related
  multipart/signed multipart/report image/gif image/jpeg image/png application/pdf application/zip application/msword
  application/octet-stream application/pgp-signature`);
const FILE_TYPE = /^file:\.(?:pdf|zip|rar|exe|scr|js|iso|txt|ics|eml|gif|png|jpe?g|html?|(?:doc|xls|ppt)[xm]?)$/;

/** Such as example.com or example.ac.uk. A header that was cut short can end in a name, so the ending must be real. */
function exampleDomain(host: string): string {
  const { isIcann, publicSuffix } = loadLibrary<typeof import('tldts')>('tldts').parse(host);
  if (!isIcann || !publicSuffix) return 'example.invalid';
  const [top, type = ''] = publicSuffix.split('.').reverse();
  return DOMAIN_TYPES.has(type) ? `example.${type}.${top}` : `example.${top}`;
}

function anonymiseAddresses(value: string, note: Note): string {
  const addresses = value.match(/(?<=<)[^<>]+(?=>)/g) ?? value.split(/[\s,]+/).filter((word) => word.includes('@'));
  const placeholders = addresses.map((address) => {
    const placeholder = `user@${exampleDomain(address.slice(address.lastIndexOf('@') + 1))}`;
    note(address, placeholder);
    return placeholder;
  });
  return placeholders.map((address) => `<${address}>`).join(', ');
}

export function anonymiseHeaders(headers: Document['headers'], note: Note): Document['headers'] {
  return headers.flatMap(([name, value]): Document['headers'] => {
    if (IMPERSONAL_HEADERS.has(name) && IMPERSONAL_VALUE.test(value)) return [[name, value]];
    const addresses = ADDRESS_HEADERS.has(name) ? anonymiseAddresses(value, note) : '';
    return addresses ? [[name, addresses]] : [];
  });
}

export function anonymiseLink(link: string, note: Note): string {
  const placeholder = exampleDomain(hostOf(link));
  note(link, placeholder);
  return placeholder;
}

/** Keeps standard tags, attributes and types, without the attributes' values. */
export function anonymiseStructure(structure: string[]): string[] {
  return structure.filter(
    (token) => PART_TYPES.has(token) || FILE_TYPE.test(token) || token.split(':').every((part) => MARKUP.has(part)),
  );
}

/** The words of display names and addresses, in lower case. */
export function headerWords(headers: Document['headers']): string[] {
  return headers
    .filter(([name]) => NAMING_HEADERS.has(name))
    .flatMap(([, value]) => value.toLowerCase().match(/\p{L}{2,}/gu) ?? []);
}
