import type { Label } from '../../shared/verdict.ts';
import { groupBy } from '../collections.ts';
import { FORMS, type Form } from './kinds.ts';

// The threshold is a share of the value that the person's typical spam gets, or the top of their good mail of the same
// form if that is higher. A message above it moves if a second opinion, from the starter model and from its likeness to
// known spam, condemns it. Otherwise it must clear a margin, which is the wider the better that opinion is and the less
// good mail of its kind the person has. Every label is believed and learned; but good mail that both opinions condemn
// sets no threshold, and neither do the two highest of a form.

/** What a message's verdict rests on. */
export interface Evidence {
  value: number;
  form: Form;
  /** See `unfamiliarity`. */
  unfamiliarity: number;
}

/** A lesson's evidence from a model that had not learned it. */
export interface HeldOut extends Evidence {
  key: number;
  account: string | null;
  correction: boolean;
}

export interface Calibration {
  /** The lowest that any form has. */
  threshold: number;
  thresholds: Record<Form, number>;
  unsureFrom: number;
  typicalSpam: number;
  /** Oldest first. */
  ham: HeldOut[];
  spam: HeldOut[];
}

const USUAL_CAUTION = 0.001;
export const LEAST_THRESHOLD = 0.68;
const SHARE_OF_SPAM = 0.31;
/** A second opinion from here on condemns. */
export const CONDEMNS = 0.42;
const MARGIN = 4.4;
const SLIPS = 2;
/** So much of the good mail is unsure, and so much of a form's may lie above its threshold and rely on the margin. */
const TOP_SHARE = 0.01;
/** A threshold is read from this many of the newest lessons. */
const WINDOW = 2000;
const HAM_FOR_OWN_THRESHOLD = 200;

/** 0 for mail that the second opinion condemns, and very large for other mail of a kind that was never kept. */
export function unfamiliarity(secondOpinion: number, hamOfKind: number): number {
  return Math.max(0, CONDEMNS - secondOpinion) / Math.sqrt(hamOfKind + 0.01);
}

export function wouldMove({ value, form, unfamiliarity }: Evidence, { thresholds, typicalSpam }: Calibration): boolean {
  return value > thresholds[form] + MARGIN * typicalSpam * unfamiliarity;
}

/** The value that `above` of them exceed, if there are more than that. */
function fromTop(scores: Evidence[], above: number): number | undefined {
  return Float64Array.from(scores, ({ value }) => value)
    .sort()
    .at(-1 - Math.floor(above));
}

export function calibrate(heldOut: Record<Label, HeldOut[]>, account: string | null, caution: number): Calibration {
  const own = heldOut.ham.filter((score) => account !== null && score.account === account);
  const ham = (own.length >= HAM_FOR_OWN_THRESHOLD ? own : heldOut.ham).slice(-WINDOW);
  const spam = heldOut.spam.slice(-WINDOW);
  // Corrections are the spam that was missed. Going by them, the threshold would sink with every drag.
  const unprompted = spam.filter(({ correction }) => !correction);
  const typical = unprompted.length > 2 * SLIPS ? unprompted : spam;
  const typicalSpam = Math.max(LEAST_THRESHOLD, fromTop(typical, typical.length / 2) ?? 0);
  // The values of good mail thin out exponentially.
  const strictness = Math.log(caution) / Math.log(USUAL_CAUTION);
  const threshold = strictness * Math.max(LEAST_THRESHOLD, SHARE_OF_SPAM * typicalSpam);
  const believed = ham.filter(({ value, unfamiliarity }) => value <= LEAST_THRESHOLD || unfamiliarity > 0);
  const byForm = groupBy(believed, ({ form }) => form);
  const thresholdOf = (form: Form): number => {
    const scores = byForm.get(form) ?? [];
    return Math.max(
      threshold,
      fromTop(scores, Math.max(SLIPS, TOP_SHARE * (caution / USUAL_CAUTION) * scores.length)) ?? 0,
    );
  };
  return {
    threshold,
    thresholds: Object.fromEntries(FORMS.map((form) => [form, thresholdOf(form)])) as Calibration['thresholds'],
    unsureFrom: Math.min(0, fromTop(believed, TOP_SHARE * believed.length) ?? 0),
    typicalSpam,
    ham,
    spam,
  };
}

/** Drops the scores that have left every window. */
export function withoutOldest(scores: HeldOut[]): HeldOut[] {
  const newer = new Map<string | null, number>();
  const isRecent = ({ account }: HeldOut): boolean => {
    const count = newer.get(account) ?? 0;
    newer.set(account, count + 1);
    return count < WINDOW;
  };
  return scores.toReversed().filter(isRecent).reverse();
}
