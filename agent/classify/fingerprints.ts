import type { Document } from '../mail/document.ts';
import { INVISIBLE, kindOf, LETTER, SPACE, TRAILING, UNSPACED } from './characters.ts';
import { extend, HASH_START, hashPair, scramble } from './hash.ts';
import { bytesOf, viewOf } from './snapshot.ts';

const BINS = 128;
/** A row is a lesson's key, its source and its fingerprint, in 32-bit words. */
const HEAD = 4;
const ROW = HEAD + BINS / 2;
const MAX_CHARACTERS = 6000;
/** A shorter text, such as "see the attached file", is too common to prove anything. */
const MIN_FILLED_BINS = 14;
/** Shorter words are mostly the small ones that any two messages in a language share. */
const LONG_WORD = 5;
const LINK_OR_ADDRESS = /(?:https?:\/\/|www\.|@)[!-~]*/gi;

/** A one-permutation MinHash of the body's word pairs and long words, blind to case, digits and links. An empty bin is 0. */
export function fingerprint({ body }: Document): Uint16Array | null {
  const text = `${body.slice(0, MAX_CHARACTERS).replace(LINK_OR_ADDRESS, ' ').toLowerCase()} `;
  const bins = new Uint16Array(BINS);
  let filled = 0;
  let previousWord = 0;
  let word = HASH_START;
  let letters = 0;
  let previousKind = SPACE;
  const add = (hash: number): void => {
    const bin = hash & (BINS - 1);
    if (bins[bin] === 0) filled++;
    bins[bin] = Math.max(bins[bin]!, hash >>> 16, 1);
  };
  for (let at = 0; at < text.length; at++) {
    const unit = text.charCodeAt(at);
    const kind = unit >= 48 && unit <= 57 ? SPACE : kindOf(unit);
    if (kind === INVISIBLE || kind === TRAILING) continue;
    if (word !== HASH_START && (kind !== LETTER || previousKind !== LETTER)) {
      add(hashPair(previousWord, word));
      if (letters >= LONG_WORD) add(scramble(word));
      previousWord = word;
      word = HASH_START;
      letters = 0;
    }
    if (kind === LETTER || kind === UNSPACED) {
      word = extend(word, unit);
      letters++;
    }
    previousKind = kind;
  }
  return filled >= MIN_FILLED_BINS ? bins : null;
}

/** Three numbers that say where a message came from. */
export type Source = [from: number, replyTo: number, proof: number];

export interface Match {
  key: number;
  /** The estimated Jaccard similarity. */
  similarity: number;
  source: Source;
}

/** The newest fingerprints, in a ring. The first word counts all that were ever added. */
export class Fingerprints {
  private readonly words: Int32Array;
  private readonly halves: Uint16Array;

  constructor(
    private readonly capacity: number,
    saved?: Uint8Array,
  ) {
    this.words = saved ? viewOf(Int32Array, saved) : new Int32Array(1 + capacity * ROW);
    this.halves = viewOf(Uint16Array, this.save());
  }

  get size(): number {
    return Math.min(this.words[0]!, this.capacity);
  }

  save(): Uint8Array {
    return bytesOf(this.words);
  }

  add(key: number, source: Source, print: Uint16Array): void {
    const row = 1 + (this.words[0]!++ % this.capacity) * ROW;
    this.words.set([key, ...source], row);
    this.halves.set(print, (row + HEAD) * 2);
  }

  remove(key: number): void {
    for (let row = 1; row < this.size * ROW; row += ROW) {
      if (this.words[row] === key) this.words.fill(0, row, row + ROW);
    }
  }

  /** The messages that are at least so similar, the closest first. */
  like(print: Uint16Array, least: number): Match[] {
    const { halves, words } = this;
    const found: Match[] = [];
    const patience = 3 / least;
    for (let row = 1, end = this.size * ROW; row < end; row += ROW) {
      let same = 0;
      let different = 0;
      // Past this many differences a row is unlikely to matter, which ends most comparisons early.
      for (let bin = 0; bin < BINS && different < patience * (2 + same); bin++) {
        if (halves[(row + HEAD) * 2 + bin] !== print[bin]) different++;
        else if (print[bin] !== 0) same++;
      }
      const similarity = same / (same + different);
      if (similarity < least) continue;
      found.push({ key: words[row]!, similarity, source: [words[row + 1]!, words[row + 2]!, words[row + 3]!] });
    }
    return found.sort((a, b) => b.similarity - a.similarity);
  }
}
