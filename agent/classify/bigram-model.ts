import type { Label } from '../../shared/verdict.ts';
import { CountTable } from './count-table.ts';
import { bytesOf, viewOf } from './snapshot.ts';
import { SECTIONS, type Section, type SectionName, type Tokens } from './tokens.ts';

const HAM = 0;
const SPAM = 1;
/** A word's row holds, for each class, its count, its distinct followers and the pairs that it begins. */
const FOLLOWERS = 2;
const BEGUN = 4;
const MAX_WORD_SLOTS = 524_288;
const MAX_PAIR_SLOTS = 2_800_000;
/** The token at this position counts half as much as the first. */
const HALF_WEIGHT_AT = 150;
const SECTION_WEIGHTS: Record<SectionName, number> = {
  subject: 1,
  body: 1.4,
  headers: 1.2,
  structure: 0.7,
  signals: 1,
  identifiers: 1,
};

function wordKey(hash: number): number {
  return hash || 1;
}

/** An interpolated bigram model for each section and class. docs/development/model.md has the formulas. */
export class BigramModel {
  private readonly words: CountTable;
  /** Most pairs occur in one class only, so each class has its own row, told apart by the key's lowest bit. */
  private readonly pairs: CountTable;
  /** Tokens counted, by section and class. */
  private readonly totals: Int32Array;
  private readonly subjectWeight: number;

  constructor(subjectWeight: number, [words, pairs, totals]: Uint8Array[] = []) {
    this.subjectWeight = subjectWeight;
    this.words = new CountTable(6, MAX_WORD_SLOTS, words && viewOf(Int32Array, words));
    this.pairs = new CountTable(1, MAX_PAIR_SLOTS, pairs && viewOf(Int32Array, pairs));
    this.totals = totals ? viewOf(Int32Array, totals) : new Int32Array(SECTIONS.length * 2);
  }

  save(): Uint8Array[] {
    return [this.words.cells, this.pairs.cells, this.totals].map(bytesOf);
  }

  /** The log-likelihood ratio, of which each token's share is added to `credits`. */
  score(tokens: Tokens, credits?: Float64Array): number {
    const size = tokens.sections.at(-1)?.end ?? 0;
    this.words.prefetch(tokens.hashes, size);
    this.pairs.prefetch(tokens.pairs, size);
    return tokens.sections.reduce((sum, section, index) => sum + this.scoreSection(tokens, section, index, credits), 0);
  }

  /** 0 for a token that no lesson holds; otherwise 1 for ham, 2 for spam and 3 for both. */
  standing(hash: number): number {
    const word = this.words.find(wordKey(hash));
    return Math.sign(this.words.cells[word + HAM]!) + 2 * Math.sign(this.words.cells[word + SPAM]!);
  }

  occurrences(hash: number): Record<Label, number> {
    const word = this.words.find(wordKey(hash));
    return { ham: this.words.cells[word + HAM]!, spam: this.words.cells[word + SPAM]! };
  }

  /** A step of 1 learns, and a step of -1 is its exact inverse. */
  count({ sections, hashes, pairs: keys }: Tokens, label: Label, step: 1 | -1): void {
    const side = label === 'spam' ? SPAM : HAM;
    for (const [index, { start, end }] of sections.entries()) {
      this.words.reserve(end - start);
      this.pairs.reserve(end - start);
      const words = this.words.cells;
      const pairs = this.pairs.cells;
      let previous = 0;
      for (let at = start; at < end; at++) {
        const word = this.words.insert(wordKey(hashes[at]!)) + side;
        if (keys[at] !== 0) {
          add(words, word, step);
          add(this.totals, index * 2 + side, step);
          if (at > start) {
            const pair = this.pairs.insert(keys[at]! | side);
            if (pairs[pair] === (step === 1 ? 0 : 1)) add(words, previous + FOLLOWERS, step);
            add(words, previous + BEGUN, step);
            add(pairs, pair, step);
          }
        }
        previous = word;
      }
    }
  }

  private scoreSection(
    { hashes, pairs: keys }: Tokens,
    { name, start, end }: Section,
    index: number,
    credits?: Float64Array,
  ): number {
    const words = this.words.cells;
    const pairs = this.pairs.cells;
    const hamTotal = this.totals[index * 2 + HAM]!;
    const spamTotal = this.totals[index * 2 + SPAM]!;
    const prior = 0.002 * (hamTotal + spamTotal) + 20;
    const priorPerCount = prior / (hamTotal + spamTotal + 1000);
    const perHam = 1 / (hamTotal + prior);
    const perSpam = 1 / (spamTotal + prior);
    let length = 5;
    for (let at = start; at < end; at++) if (keys[at] !== 0) length += prominence(at - start);
    const scale = (SECTION_WEIGHTS[name] * (name === 'subject' ? this.subjectWeight : 1)) / Math.sqrt(length);
    let sum = 0;
    let previous = 0;
    for (let at = start; at < end; at++) {
      const word = this.words.find(wordKey(hashes[at]!));
      const key = keys[at]!;
      if (key === 0) {
        previous = word;
        continue;
      }
      const hamCount = words[word + HAM]!;
      const spamCount = words[word + SPAM]!;
      const pooled = (hamCount + spamCount + 0.5) * priorPerCount;
      let ham = (hamCount + pooled) * perHam;
      let spam = (spamCount + pooled) * perSpam;
      if (at > start) {
        const hamBefore = words[previous + BEGUN + HAM]!;
        if (hamBefore > 0) {
          const together = hamCount > 0 ? pairs[this.pairs.find(key | HAM)]! : 0;
          ham = interpolate(together, hamBefore, words[previous + FOLLOWERS + HAM]!, ham);
        }
        const spamBefore = words[previous + BEGUN + SPAM]!;
        if (spamBefore > 0) {
          const together = spamCount > 0 ? pairs[this.pairs.find(key | SPAM)]! : 0;
          spam = interpolate(together, spamBefore, words[previous + FOLLOWERS + SPAM]!, spam);
        }
      }
      const share = Math.log(spam / ham) * prominence(at - start) * scale;
      if (credits) credits[at]! += share;
      sum += share;
      previous = word;
    }
    return sum;
  }
}

function prominence(position: number): number {
  return HALF_WEIGHT_AT / (HALF_WEIGHT_AT + position);
}

function interpolate(together: number, before: number, followers: number, unigram: number): number {
  const weight = 2 * followers + 2;
  return (together + weight * unigram) / (before + weight);
}

/** Stops at zero, because a full table may have forgotten what is being unlearned. */
function add(counts: Int32Array, at: number, step: number): void {
  counts[at] = Math.max(0, counts[at]! + step);
}
