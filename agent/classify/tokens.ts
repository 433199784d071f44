import type { Document } from '../mail/document.ts';
import { fold, INVISIBLE, kindOf, LETTER, SPACE, TRAILING } from './characters.ts';
import { extend, hashPair, hashText, scramble } from './hash.ts';
import { identifiersOf } from './identifiers.ts';

export const SECTIONS = ['subject', 'body', 'headers', 'structure', 'signals', 'identifiers'] as const;
export type SectionName = (typeof SECTIONS)[number];

const TOKEN_LIMITS: Record<SectionName, number> = {
  subject: 100,
  body: 1000,
  headers: 1000,
  structure: 800,
  signals: 64,
  identifiers: 32,
};
const GRAM_LIMITS: Record<SectionName, number> = {
  subject: 300,
  body: 1000,
  headers: 1000,
  structure: 0,
  signals: 0,
  identifiers: 0,
};
/** So that one long header, or a heap of links, cannot crowd out the rest of its section. */
const TOKENS_PER_HEADER = 120;
const TOKENS_PER_LINK = 24;
const LINK_TOKENS = 400;
/** Saved models hold hashes made with this word, so it cannot follow the section's name. */
const IDENTIFIER_SALT = hashText('origin');

export const MAX_TOKENS = Object.values(TOKEN_LIMITS).reduce((sum, limit) => sum + limit);
export const MAX_GRAMS = Object.values(GRAM_LIMITS).reduce((sum, limit) => sum + limit);

/** Ranges in the arrays of `Tokens`. */
export interface Section {
  name: SectionName;
  start: number;
  end: number;
  gramStart: number;
  gramEnd: number;
}

export interface Tokens {
  /** In the order of `SECTIONS`. */
  sections: Section[];
  /** Salted by section and header name, so that one table can serve every field. */
  hashes: Int32Array;
  /** Each token joined with the one before it in its section; 0 if the message has had that pair already. Even. */
  pairs: Int32Array;
  /** Character 4-grams without case, and the token in which each lies. */
  grams: Int32Array;
  gramOwners: Uint16Array;
  /** Where each token came from: an index into `texts`, and an offset in that text. */
  textIndexes: Uint16Array;
  offsets: Int32Array;
  texts: string[];
  /** For each text, the header's name or the kind of identifier; `link` for a link; otherwise empty. */
  topics: string[];
}

const hashes = new Int32Array(MAX_TOKENS);
const pairs = new Int32Array(MAX_TOKENS);
const pairsSeen = new Int32Array(2 ** Math.ceil(Math.log2(2 * MAX_TOKENS)));
const grams = new Int32Array(MAX_GRAMS);
const gramOwners = new Uint16Array(MAX_GRAMS);
const textIndexes = new Uint16Array(MAX_TOKENS);
const offsets = new Int32Array(MAX_TOKENS);
let texts: string[] = [];
let topics: string[] = [];
let tokenCount = 0;
let gramCount = 0;
let latest: { document: Document; tokens: Tokens } | null = null;

/** Splits into words and punctuation marks, keeping case, until `tokenEnd` tokens exist. */
function addText(text: string, topic: string, salt: number, tokenEnd: number, gramEnd: number): void {
  const first = tokenCount;
  let count = tokenCount;
  let gramsMade = gramCount;
  let hash = 0;
  let previous = SPACE;
  let recent = 0;
  let older = 0;
  // Headers share their grams, so that a name is the same in From and in Received.
  const gramSalt = topic === '' ? salt : 1;
  for (let at = 0; at < text.length; at++) {
    let unit = text.charCodeAt(at);
    const kind = kindOf(unit);
    const owner = count > first ? count - 1 : first;
    if (kind === INVISIBLE) continue;
    if (kind === SPACE) {
      if (previous === SPACE) continue;
      unit = 32;
      previous = SPACE;
    } else if (kind === TRAILING ? previous !== SPACE : kind === LETTER && previous === LETTER) {
      hash = extend(hash, unit);
    } else {
      if (count >= tokenEnd) break;
      if (count > first) hashes[count - 1] = scramble(hash);
      hash = extend(salt, unit);
      textIndexes[count] = texts.length;
      offsets[count++] = at;
      previous = kind;
    }
    if (gramsMade < gramEnd) {
      older = (older << 16) | (recent >>> 16);
      recent = (recent << 16) | fold(unit);
      gramOwners[gramsMade] = owner;
      grams[gramsMade++] = scramble(Math.imul(older ^ gramSalt, 0x9e3779b1) ^ recent);
    }
  }
  if (count === first) return;
  hashes[count - 1] = scramble(hash);
  texts.push(text);
  topics.push(topic);
  tokenCount = count;
  gramCount = gramsMade;
}

function addWhole(text: string, topic: string, salt: number, tokenEnd: number): void {
  if (tokenCount >= tokenEnd) return;
  textIndexes[tokenCount] = texts.push(text) - 1;
  topics.push(topic);
  offsets[tokenCount] = 0;
  hashes[tokenCount++] = hashText(text) ^ salt;
}

function addPairs(start: number): void {
  const mask = pairsSeen.length - 1;
  for (let at = start; at < tokenCount; at++) {
    const pair = hashPair(at > start ? hashes[at - 1]! : 0, hashes[at]!) & ~1 || 2;
    let slot = (pair >>> 1) & mask;
    while (pairsSeen[slot] !== 0 && pairsSeen[slot] !== pair) slot = (slot + 1) & mask;
    pairs[at] = pairsSeen[slot] === 0 ? pair : 0;
    pairsSeen[slot] = pair;
  }
}

function addSection(document: Document, name: SectionName): Section {
  const start = tokenCount;
  const gramStart = gramCount;
  const tokenEnd = start + TOKEN_LIMITS[name];
  const gramEnd = gramStart + GRAM_LIMITS[name];
  const salt = hashText(name);
  if (name === 'headers') {
    for (const [header, value] of document.headers) {
      addText(
        value,
        header,
        hashPair(salt, hashText(header)),
        Math.min(tokenEnd, tokenCount + TOKENS_PER_HEADER),
        gramEnd,
      );
    }
  } else if (name === 'structure') {
    for (const link of document.links) {
      addText(link, 'link', salt, Math.min(start + LINK_TOKENS, tokenCount + TOKENS_PER_LINK), gramEnd);
    }
    for (const token of document.structure) addWhole(token, '', salt, tokenEnd);
  } else if (name === 'signals') {
    for (const signal of document.signals) addWhole(signal, '', salt, tokenEnd);
  } else if (name === 'identifiers') {
    for (const [kind, value] of identifiersOf(document))
      addWhole(value, kind, hashPair(IDENTIFIER_SALT, hashText(kind)), tokenEnd);
  } else {
    addText(document[name], '', salt, tokenEnd, gramEnd);
  }
  addPairs(start);
  return { name, start, end: tokenCount, gramStart, gramEnd: gramCount };
}

/**
 * The result lives in shared buffers, and is good until another document is tokenised.
 * Asking again for the same document, as in scoring and then learning it, costs nothing.
 */
export function tokenise(document: Document): Tokens {
  if (latest?.document === document) return latest.tokens;
  latest = null;
  texts = [];
  topics = [];
  pairsSeen.fill(0);
  tokenCount = 0;
  gramCount = 0;
  const sections = SECTIONS.map((name) => addSection(document, name));
  latest = { document, tokens: { sections, hashes, pairs, grams, gramOwners, textIndexes, offsets, texts, topics } };
  return latest.tokens;
}
