import { crc32 } from 'node:zlib';
import type { Label } from '../../shared/verdict.ts';
import type { Document } from '../mail/document.ts';
import { impersonates } from '../mail/impersonation.ts';
import { hasSignal, type Signal } from '../mail/signals.ts';
import { Features } from './features.ts';
import { hashPair } from './hash.ts';
import { formOf } from './kinds.ts';
import { bytesOf, pack, unpack, viewOf } from './snapshot.ts';
import { type SectionName, type Tokens, tokenise } from './tokens.ts';

/** With this many lessons of each class, the starter model has half of its first weight. */
const LESSONS_TO_HALVE = 300;
/** Until lessons show otherwise, as if so many of each class lay a gap of 1 apart. */
const PRIOR_LESSONS = 5;
const WIDEST_GAP = 1.5;
const WORDING_WEIGHT = 1.1;
const BITS = 19;
export const STARTER_SLOTS = 2 << BITS;
/** A slot's weight and emphasis are each stored in 16 bits. */
const [WEIGHT_UNIT, EMPHASIS_UNIT] = [1 / 2048, 1 / 256];

const isText = (name: SectionName): boolean => name === 'subject' || name === 'body';

/** Wording only: other people's headers say nothing about the person's mail. */
const WORDING = [
  new Features(BITS, (features, { hashes }, { name, start, end }) => {
    for (let at = start; isText(name) && at < end; at++) {
      features.add(hashes[at]!, at);
      if (at > start) features.add(hashPair(hashes[at - 1]!, hashes[at]!), at);
    }
  }),
  new Features(BITS, (features, { grams, gramOwners }, { name, gramStart, gramEnd }) => {
    for (let at = gramStart; isText(name) && at < gramEnd; at++) features.add(grams[at]!, gramOwners[at]!);
  }),
];

/** The slots of a message's words and pairs, and those of its 4-grams. Each group is scaled to the same length. */
export function wordingOf(document: Document): Int32Array[] {
  return WORDING.map((features, group) => {
    const { slots, count } = features.read(tokenise(document), 1);
    return slots.slice(0, count).map((slot) => slot + (group << BITS));
  });
}

export const groupScale = (squares: number): number => (squares > 0 ? 1 / Math.sqrt(WORDING.length * squares) : 0);

const DISGUISES: Signal[] = [
  'hidden-text',
  'split-words',
  'look-alike-letters',
  'styled-letters',
  'link-to-ip-address',
  'name-has-other-address',
  'name-has-other-domain',
];

/** What samples of plain text cannot teach: a real firm's mail leads to the firm, and an imitation leads elsewhere. */
function conductOf(document: Document): { signal: Signal; weight: number } | null {
  const has = (signal: Signal): boolean => hasSignal(document, signal);
  const disguise = DISGUISES.find(has);
  if (disguise) return { signal: disguise, weight: 0.4 };
  if (has('links-on-sender-domain') && !has('dmarc-fail') && !impersonates(document))
    return { signal: 'links-on-sender-domain', weight: -1.5 };
  const leadsElsewhere = document.links.length > 0 && !has('links-on-sender-domain') && formOf(document) === 'bulk';
  return leadsElsewhere ? { signal: 'links-off-sender-domain', weight: 0.3 } : null;
}

/** A signal's token. Mail without a sender has no signals about its links, so there it is the first link's. */
function tokenOf(signal: Signal, { signals }: Document, { sections }: Tokens): number {
  const index = signals.indexOf(signal);
  return sections.find(({ name }) => name === (index === -1 ? 'structure' : 'signals'))!.start + Math.max(0, index);
}

/** Positive for spam. The wording of a clear case of either class lies near 1 or -1. */
export interface Opinion {
  wording: number;
  conduct: number;
}

/** A linear model of other people's mail, which never learns: the static element of Medlock's thesis. */
export class Starter {
  readonly checksum: number;
  private readonly cells: Int16Array;
  private latest: { document: Document; opinion: Opinion } | null = null;

  private constructor(bytes: Uint8Array) {
    this.checksum = crc32(bytes);
    this.cells = viewOf(Int16Array, bytes);
  }

  /** The bytes for `load`, from each slot's weight and the emphasis that its feature has in a message. */
  static encode(weights: Float32Array, emphases: Float32Array): Uint8Array {
    const cells = new Int16Array(2 * STARTER_SLOTS);
    for (let slot = 0; slot < STARTER_SLOTS; slot++) {
      cells[2 * slot] = Math.round(weights[slot]! / WEIGHT_UNIT);
      cells[2 * slot + 1] = Math.round(emphases[slot]! / EMPHASIS_UNIT);
    }
    return pack([bytesOf(cells)]);
  }

  /** Null if the bytes are damaged or outdated. */
  static load(bytes: Uint8Array): Starter | null {
    const [cells] = unpack(bytes) ?? [];
    return cells ? new Starter(cells) : null;
  }

  opinion(document: Document): Opinion {
    if (this.latest?.document !== document) {
      const opinion = { wording: this.wording(tokenise(document)), conduct: conductOf(document)?.weight ?? 0 };
      this.latest = { document, opinion };
    }
    return this.latest.opinion;
  }

  /** Adds each token's share of its opinion, times the `weights`, to the `credits`. */
  credit(document: Document, weights: Opinion, credits: Float64Array): void {
    const tokens = tokenise(document);
    this.wording(tokens, credits, weights.wording);
    const conduct = conductOf(document);
    if (conduct) credits[tokenOf(conduct.signal, document, tokens)]! += weights.conduct * conduct.weight;
  }

  private wording(tokens: Tokens, credits?: Float64Array, weight = 1): number {
    const { cells } = this;
    let value = 0;
    for (const [group, features] of WORDING.entries()) {
      const { count, slots, owners, values } = features.read(tokens, 1);
      let squares = 0;
      for (let at = 0; at < count; at++) {
        const cell = 2 * (slots[at]! + (group << BITS));
        const emphasis = cells[cell + 1]!;
        values[at] = cells[cell]! * emphasis;
        squares += emphasis * emphasis;
      }
      const scale = WEIGHT_UNIT * groupScale(squares);
      for (let at = 0; at < count; at++) {
        value += scale * values[at]!;
        if (credits) credits[owners[at]!]! += weight * scale * values[at]!;
      }
    }
    return value;
  }
}

/** A class's lessons, and the sum of the starter model's opinions of their wording. */
export type Tally = Record<Label, { lessons: number; wording: number }>;

/**
 * How much each part of an opinion counts in a value. Both fade as lessons come, and the wording counts by how well it
 * tells the person's own lessons apart: it is of little use on mail that is unlike its samples.
 */
export function weightsOf(backgroundWeight: number, { ham, spam }: Tally): Opinion {
  const faded = (backgroundWeight * LESSONS_TO_HALVE) / (LESSONS_TO_HALVE + Math.min(ham.lessons, spam.lessons));
  const meanOf = ({ lessons, wording }: Tally[Label], sign: number): number =>
    (wording + (sign * PRIOR_LESSONS) / 2) / (lessons + PRIOR_LESSONS);
  const gap = Math.min(WIDEST_GAP, Math.max(0, meanOf(spam, 1) - meanOf(ham, -1)));
  return { wording: faded * WORDING_WEIGHT * gap ** 3, conduct: faded };
}
