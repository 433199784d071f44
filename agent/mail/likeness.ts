import { domainToUnicode } from 'node:url';
import { loadLibrary } from '../load-library.ts';
import { type Author, wordsOf } from './author.ts';

/** Words that name a role or a kind of firm, and so nobody in particular. */
const GENERIC = new Set(
  `account accounts admin administrator alert alerts billing care center centre client com contact customer customers
  daemon delivery department desk do dr equipe equipo gmbh help helpdesk hr human inc info it kundendienst kundenservice
  llc ltd mail mailer manager marketing mr mrs ms news newsletter no noreply not notification notifications office online
  order orders payment payments postmaster reply resources sales security service services servicio shop store subsystem
  support system team tech technical the update updates webmail webmaster`.split(/\s+/),
);
/** Country suffixes that are sold to anyone, or given away, and say nothing of a country. */
const OPEN_SUFFIX = /^(?:cc|cf|cm|co|ga|gq|ml|om|pw|su|tk|ws)$/;
const SHORTEST_LABEL = 4;
/** Among shorter names, many honest ones differ by one letter. */
const SHORTEST_MISSPELLED = 6;

const labelOf = (site: string): string => site.split('.', 1)[0] ?? '';
const tellingWords = ({ words }: Author): string[] => words.filter((word) => word.length > 1 && !GENERIC.has(word));

/** The name spells the domain, as a firm's does. */
export function isBrand(author: Author): boolean {
  const name = tellingWords(author).join('');
  return name.length >= 3 && name === labelOf(author.site).replaceAll('-', '');
}

/** The name in a form for comparing, in which "Berg, Anna" is "Anna Berg" and "Shop Support" is "Shop". */
export function nameOf(author: Author): string | null {
  return tellingWords(author).toSorted().join(' ') || null;
}

/** "Anna" and "Support" could be anyone. */
export function isDistinctive(author: Author): boolean {
  const name = tellingWords(author);
  const isFirmsRole = name.length === 1 && name[0]!.length >= SHORTEST_LABEL && labelOf(author.site).includes(name[0]!);
  return name.length > 1 || isBrand(author) || (isFirmsRole && author.words.length > 1);
}

/** As shop.de is to shop.com. */
export function isCountrySite(site: string, known: string): boolean {
  const suffix = site.slice(site.indexOf('.') + 1);
  const isOrdinary = /^(?:com|org|net|(?:\w+\.)?[a-z]{2})$/.test(suffix) && !OPEN_SUFFIX.test(suffix);
  return isOrdinary && labelOf(site) === labelOf(known);
}

/** The same for all spellings that look alike. */
function shapeOf(label: string): string {
  const unhomoglyph = (text: string): string => loadLibrary<typeof String>('unhomoglyph')(text);
  const latin = label.startsWith('xn--') ? unhomoglyph(domainToUnicode(label)) : label;
  return wordsOf(latin)
    .join('')
    .replaceAll('rn', 'm')
    .replaceAll('vv', 'w')
    .replaceAll('0', 'o')
    .replace(/[1i]/g, 'l')
    .replace(/(.)\1/g, '$1');
}

/** They look alike, but for at most one letter that is added, dropped, changed, or swapped with the next. */
export function resembles(site: string, known: string): boolean {
  const [a, b] = [shapeOf(labelOf(site)), shapeOf(labelOf(known))];
  const at = Array.from(a).findIndex((letter, index) => letter !== b[index]);
  if (at === -1) return b.length - a.length <= 1;
  const [x, y] = [a.slice(at), b.slice(at)];
  return (
    x.slice(1) === y.slice(1) || x.slice(1) === y || x === y.slice(1) || x === y.charAt(1) + y.charAt(0) + y.slice(2)
  );
}

/** Keys for an index: two sites that resemble each other share one. */
export function shapesOf(site: string): string[] {
  const label = labelOf(site);
  if (label.length < SHORTEST_LABEL) return [];
  const shape = shapeOf(label);
  if (shape.length < SHORTEST_MISSPELLED) return [shape];
  return [...new Set([shape, ...Array.from(shape, (_, at) => shape.slice(0, at) + shape.slice(at + 1))])];
}

/** The shapes of the words in a site such as shop-login.com. */
export function wordShapesOf(site: string): string[] {
  const label = labelOf(site);
  const words = label.includes('-') && !label.startsWith('xn--') ? label.split('-') : [];
  return words.filter((word) => word.length >= SHORTEST_LABEL).map(shapeOf);
}
