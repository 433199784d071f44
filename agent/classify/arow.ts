import type { Label } from '../../shared/verdict.ts';
import { type Features, MAX_FEATURES } from './features.ts';
import { bytesOf, viewOf } from './snapshot.ts';
import type { Tokens } from './tokens.ts';

const REGULARISER = 0.05;
const PRIOR_COUNT = 1.5;
/** The emphasis of a feature that is as common in ham as in spam. */
const LEAST_EMPHASIS = 0.6;
/** Keeps a section with few features from being stretched to full length. */
const LENGTH_PRIOR = 20;

/** A slot holds its weight, 1 minus its variance, and its lessons in each class: untrained, all zeros. */
const STRIDE = 4;
const CERTAINTY = 1;
const HAM = 2;
const SPAM = 3;

const LOGARITHMS = Float32Array.from({ length: 4096 }, (_, count) => Math.log1p(count));

/** The counts of the features being weighed. */
const hamCounts = new Int32Array(MAX_FEATURES);
const spamCounts = new Int32Array(MAX_FEATURES);

/** The logarithm of a class's count, scaled as if the classes were equally large. Remembered until the scale changes. */
class Frequencies {
  private readonly known = new Float64Array(LOGARITHMS.length);
  private scale = 0;

  rescale(scale: number): void {
    if (scale !== this.scale) this.known.fill(0);
    this.scale = scale;
  }

  logarithmOf(count: number): number {
    const { known } = this;
    if (count >= known.length) return Math.log(count * this.scale + PRIOR_COUNT);
    return known[count] || (known[count] = Math.log(count * this.scale + PRIOR_COUNT));
  }
}

const inHam = new Frequencies();
const inSpam = new Frequencies();

/**
 * A linear learner: adaptive regularisation of weights (AROW), with a diagonal covariance.
 * A feature's value grows with how unevenly the classes share it. docs/development/model.md has the formulas.
 */
export class Arow {
  /** The slots, and one more that counts all lessons. */
  private readonly cells: Float32Array;
  private readonly features: Features;
  private readonly id = Symbol();
  private readonly subjectWeight: number;

  constructor(features: Features, subjectWeight: number, saved?: Uint8Array) {
    this.features = features;
    this.subjectWeight = subjectWeight;
    this.cells = saved ? viewOf(Float32Array, saved) : new Float32Array((features.slotCount + 1) * STRIDE);
  }

  save(): Uint8Array {
    return bytesOf(this.cells);
  }

  /** The margin times `weight`, of which each token's share is added to `credits`. */
  score(tokens: Tokens, credits?: Float64Array, weight = 1): number {
    const { count, slots, values, owners } = this.weigh(tokens);
    const { cells } = this;
    let sum = 0;
    for (let at = 0; at < count; at++) {
      const share = weight * cells[slots[at]! * STRIDE]! * values[at]!;
      if (credits) credits[owners[at]!]! += share;
      sum += share;
    }
    return sum;
  }

  learn(tokens: Tokens, label: Label): void {
    const sign = label === 'spam' ? 1 : -1;
    const loss = 1 - sign * this.score(tokens);
    if (loss <= 0) return;
    const { count, slots, values } = this.features;
    const { cells } = this;
    let variance = REGULARISER;
    for (let at = 0; at < count; at++)
      variance += (1 - cells[slots[at]! * STRIDE + CERTAINTY]!) * values[at]! * values[at]!;
    const rate = 1 / variance;
    const step = sign * loss * rate;
    for (let at = 0; at < count; at++) {
      const cell = slots[at]! * STRIDE;
      const spread = (1 - cells[cell + CERTAINTY]!) * values[at]!;
      cells[cell]! += step * spread;
      cells[cell + CERTAINTY]! += rate * spread * spread;
    }
  }

  /** Notes that a lesson holds these features or, with a step of -1, that it is gone. */
  count(tokens: Tokens, label: Label, step: 1 | -1): void {
    const { count, slots, slotCount } = this.features.read(tokens, this.subjectWeight);
    const { cells } = this;
    this.features.weighedBy = null;
    const side = label === 'spam' ? SPAM : HAM;
    for (let at = 0; at <= count; at++) {
      const cell = (at < count ? slots[at]! : slotCount) * STRIDE + side;
      cells[cell] = Math.max(0, cells[cell]! + step);
    }
  }

  /** Fills in the features' values, each section scaled to about its weight in length. */
  private weigh(tokens: Tokens): Features {
    const features = this.features.read(tokens, this.subjectWeight);
    if (features.weighedBy === this.id) return features;
    features.weighedBy = this.id;
    const { count, slots, values, slotCount, favoursRare } = features;
    const { cells } = this;
    // In a loop without branches, the processor waits for many cache misses at once.
    for (let at = 0; at < count; at++) {
      hamCounts[at] = cells[slots[at]! * STRIDE + HAM]!;
      spamCounts[at] = cells[slots[at]! * STRIDE + SPAM]!;
    }
    const hamLessons = cells[slotCount * STRIDE + HAM]! + 1;
    const spamLessons = cells[slotCount * STRIDE + SPAM]! + 1;
    const lessons = hamLessons + spamLessons;
    inHam.rescale(lessons / hamLessons);
    inSpam.rescale(lessons / spamLessons);
    const perLogarithm = 1 / Math.log(lessons);
    for (const { start, end, weight } of features.ranges) {
      let squares = LENGTH_PRIOR;
      for (let at = start; at < end; at++) {
        const ham = hamCounts[at]!;
        const spam = spamCounts[at]!;
        const seen = ham + spam;
        let value = LEAST_EMPHASIS + Math.abs(inSpam.logarithmOf(spam) - inHam.logarithmOf(ham));
        if (favoursRare)
          value *= 1.05 - (seen < LOGARITHMS.length ? LOGARITHMS[seen]! : Math.log1p(seen)) * perLogarithm;
        values[at] = value;
        squares += value * value;
      }
      const scale = weight / Math.sqrt(squares);
      for (let at = start; at < end; at++) values[at]! *= scale;
    }
    return features;
  }
}
