import type { BigramModel } from './bigram-model.ts';
import { hashPair, hashText } from './hash.ts';
import { MAX_GRAMS, MAX_TOKENS, type Section, type Tokens } from './tokens.ts';

export const MAX_FEATURES = Math.max(MAX_GRAMS, 2 * MAX_TOKENS);
const SUBJECT_LENGTH = 0.6;

type AddSection = (features: Features, tokens: Tokens, section: Section) => void;

interface FeatureOptions {
  /** Whether a feature counts for less the more lessons hold it. */
  favoursRare?: boolean;
  /** Whether the features of a message change as lessons are learned. */
  followsLessons?: boolean;
}

/** The distinct hashed features of one message at a time. */
export class Features {
  readonly slotCount: number;
  readonly favoursRare: boolean;
  count = 0;
  /** The features of each section. */
  ranges: { start: number; end: number; weight: number }[] = [];
  readonly slots = new Int32Array(MAX_FEATURES);
  /** For the learner to fill in. */
  readonly values = new Float32Array(this.slots.length);
  /** The id of the learner whose counts `values` reflect, if any. The learner itself would keep an old model alive. */
  weighedBy: symbol | null = null;
  /** The token that is credited with each feature's weight. */
  readonly owners = new Uint16Array(this.slots.length);
  private readonly seen: Int32Array;
  private readonly addSection: AddSection;
  private readonly followsLessons: boolean;
  private source: Tokens | null = null;
  private subjectWeight = 1;

  constructor(
    bits: number,
    addSection: AddSection,
    { favoursRare = false, followsLessons = false }: FeatureOptions = {},
  ) {
    this.slotCount = 1 << bits;
    this.addSection = addSection;
    this.favoursRare = favoursRare;
    this.followsLessons = followsLessons;
    this.seen = new Int32Array(this.slotCount / 32);
  }

  read(tokens: Tokens, subjectWeight: number): this {
    if (tokens === this.source && subjectWeight === this.subjectWeight && !this.followsLessons) return this;
    this.source = tokens;
    this.subjectWeight = subjectWeight;
    this.weighedBy = null;
    this.count = 0;
    this.ranges = [];
    this.seen.fill(0);
    for (const section of tokens.sections) {
      const weight = section.name === 'subject' ? SUBJECT_LENGTH * subjectWeight : 1;
      if (weight === 0) continue;
      const start = this.count;
      this.addSection(this, tokens, section);
      this.ranges.push({ start, end: this.count, weight });
    }
    return this;
  }

  add(hash: number, owner: number): void {
    const slot = hash & (this.slotCount - 1);
    const seen = this.seen[slot >>> 5]!;
    this.seen[slot >>> 5] = seen | (1 << slot);
    this.slots[this.count] = slot;
    this.owners[this.count] = owner;
    // A repeat is written and then overwritten, which spares a branch that cannot be predicted.
    this.count += (~seen >>> slot) & 1;
  }
}

/** Leaves out the headers, so that one voice judges what a message says, whatever way it came. */
export const WORD_FEATURES = new Features(19, (features, { hashes, pairs }, { name, start, end }) => {
  if (name === 'headers' || name === 'identifiers') return;
  for (let at = start; at < end; at++) {
    if (pairs[at] === 0) continue;
    features.add(hashes[at]!, at);
    if (at > start) features.add(pairs[at]! >>> 1, at);
  }
});

export const GRAM_FEATURES = new Features(
  18,
  (features, { grams, gramOwners }, { gramStart, gramEnd }) => {
    for (let at = gramStart; at < gramEnd; at++) features.add(grams[at]!, gramOwners[at]!);
  },
  { favoursRare: true },
);

/** How far the sender's address can be believed, so that a forger does not inherit its history. */
function proofOf({ texts, textIndexes, sections }: Tokens): number {
  const { start, end } = sections.find(({ name }) => name === 'signals')!;
  const signals = texts.slice(textIndexes[start], textIndexes[start]! + end - start);
  if (signals.includes('dmarc-fail')) return 1;
  return signals.includes('dmarc-pass') || signals.includes('signed-by-sender') ? 2 : 0;
}

/** Signals and identifiers, and for each identifier whether it is new or known from ham, from spam or from both. */
export function traitFeatures(history: BigramModel): Features {
  const addSection: AddSection = (features, tokens, { name, start, end }) => {
    if (name !== 'signals' && name !== 'identifiers') return;
    const { hashes, topics, textIndexes } = tokens;
    for (let at = start; at < end; at++) features.add(hashes[at]!, at);
    if (name !== 'identifiers') return;
    const proof = proofOf(tokens);
    for (let at = start; at < end; at++) {
      const kind = hashText(topics[textIndexes[at]!]!);
      features.add(hashPair(kind, 4 * proof + history.standing(hashes[at]!)), at);
    }
  };
  return new Features(16, addSection, { followsLessons: true });
}
