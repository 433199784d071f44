import type { Explanation, Label, Verdict } from '../../shared/verdict.ts';
import type { Document } from '../mail/document.ts';
import {
  type Calibration,
  calibrate,
  type Evidence,
  type HeldOut,
  LEAST_THRESHOLD,
  withoutOldest,
  wouldMove,
} from './calibration.ts';
import { type Circumstances, UNKNOWN } from './explain/explanation.ts';
import { hashText } from './hash.ts';
import { formOf, headerOf } from './kinds.ts';
import { type Help, Learned } from './learned.ts';
import type { Lesson } from './lesson.ts';
import { LESSONS_TO_MOVE, lessonsNeeded } from './readiness.ts';
import { dealToFolds, FOLDS, replayOrder } from './replay.ts';
import { toScore } from './score.ts';
import { pack, unpack } from './snapshot.ts';
import { type Starter, type Tally, weightsOf } from './starter.ts';

export interface ModelOptions {
  classifier: 'default' | 'lm';
  subjectWeight: number;
  backgroundWeight: number;
}

/** Why a verdict is not the one that the value alone would give. */
export const EXCEPTIONS = {
  template:
    'it is not moved, since it is like a spam only in the standard text that real mail from this source has too',
  unfamiliar: 'it is not moved, since you have kept too little mail of this kind or language to compare it with',
  'list-headers': 'it is not moved, since only the mailing list that carried it counts against it',
  'starter-alone': "it is not moved, since it resembles only other people's spam, and not yours",
  hidden: 'it was taken for good mail only because of the folder that it lay in',
  passage: 'one passage reads like spam, and the rest may be padding',
} as const;

export interface Judgement {
  value: number;
  /** 0 to 100, a fixed monotone map of `value`. */
  score: number;
  verdict: Verdict;
  exception?: keyof typeof EXCEPTIONS | 'near-copy';
}

/** Good mail, by its folder alone, that looks like spam to a model without it. */
export interface Suspect {
  identity: string;
  value: number;
}

interface State {
  options: string;
  tally: Tally;
  heldOut: Record<Label, HeldOut[]>;
  /** The likeliest first. */
  suspects: Suspect[];
}

/** A model with fewer lessons gives scores that say nothing about its later ones. */
const LESSONS_TO_CALIBRATE: Record<Label, number> = { ham: 50, spam: 10 };
const CROSS_VALIDATE_BELOW = 1500;
/** The first part of a replay gives no held-out values, as the model is still much weaker than it will be. */
const WARM_UP_SHARE = 0.25;
const TRIM_EVERY = 256;
const MOST_SUSPECTS = 100;
/** Any text has a worst passage, so it takes a clear case. */
const CLEAR_SPAM = 1;

function describe({ classifier, subjectWeight, backgroundWeight }: ModelOptions, starter?: Starter): string {
  return [classifier, subjectWeight, backgroundWeight, backgroundWeight > 0 ? starter?.checksum : ''].join(' ');
}

const emptyTally = (): Tally => ({ ham: { lessons: 0, wording: 0 }, spam: { lessons: 0, wording: 0 } });

function reaches({ ham, spam }: Tally, needed: Record<Label, number>): boolean {
  return ham.lessons >= needed.ham && spam.lessons >= needed.spam;
}

/** What has been learned, with the thresholds that belong to it. */
export class Model {
  private readonly learned: Learned;
  private readonly calibrations = new Map<string | null, { caution: number; calibration: Calibration }>();

  private constructor(
    private readonly options: ModelOptions,
    private readonly starter: Starter | undefined,
    private readonly state: State,
    saved?: Uint8Array[],
  ) {
    if (options.backgroundWeight === 0) this.starter = undefined;
    this.learned = new Learned(options, saved);
  }

  /** The result depends on the set of lessons, not on their order. */
  static build(lessons: Lesson[], options: ModelOptions, starter?: Starter): Model {
    const model = new Model(options, starter, {
      options: describe(options, starter),
      tally: emptyTally(),
      heldOut: { ham: [], spam: [] },
      suspects: [],
    });
    model.replay(replayOrder(lessons));
    return model;
  }

  /** Takes over `bytes` and writes to them as it learns. Null if they are damaged, outdated or made with other options. */
  static load(bytes: Uint8Array, options: ModelOptions, starter?: Starter): Model | null {
    const [json, ...saved] = unpack(bytes) ?? [];
    if (!json) return null;
    const state = JSON.parse(new TextDecoder().decode(json)) as State;
    return state.options === describe(options, starter) ? new Model(options, starter, state, saved) : null;
  }

  /** See `pack`. */
  save(roomBefore = 0): Uint8Array {
    return pack([new TextEncoder().encode(JSON.stringify(this.state)), ...this.learned.save()], roomBefore);
  }

  /** After many lessons of one class in a row, build anew: the threshold knows only the scores from before them. */
  learn(lesson: Lesson): void {
    const { document } = lesson;
    if (reaches(this.state.tally, LESSONS_TO_CALIBRATE))
      this.record(lesson, this.learned.evidence(document, this.help()));
    this.absorb(lesson, document);
  }

  /** For a lesson that was learned. Its last traces go with the next `build`. */
  unlearn(lesson: Lesson): void {
    const { identity, label } = lesson;
    const { state } = this;
    const key = hashText(identity);
    this.learned.unlearn(lesson);
    this.count(state.tally, label, lesson.document, -1);
    state.heldOut[label] = state.heldOut[label].filter((score) => score.key !== key);
    state.suspects = state.suspects.filter((suspect) => suspect.identity !== identity);
    this.calibrations.clear();
  }

  judge(document: Document, account: string | null, caution: number): Judgement {
    const value = this.learned.value(document, this.help());
    return { value, score: toScore(value), ...this.verdictOn(document, value, account, caution) };
  }

  explain(document: Document, circumstances: Circumstances = UNKNOWN): Explanation {
    return this.learned.explain(document, this.help(), circumstances);
  }

  /** The hashed identities of the junked spam that a message is a near copy of, the closest first. */
  junkedLike(document: Document): number[] {
    return this.learned.likeness.junkedLike(document);
  }

  /** The value that a recent lesson got from a model that had not learned it. */
  heldOutValues(label: Label): (identity: string) => number | undefined {
    const values = new Map(this.state.heldOut[label].map(({ key, value }) => [key, value]));
    return (identity) => values.get(hashText(identity));
  }

  /** For a recent ham lesson that would have been moved had it not been learned. The model itself knows it by heart. */
  asHiddenSpam(identity: string, account: string | null, caution: number): Judgement | undefined {
    if (!this.suspects.some((suspect) => suspect.identity === identity)) return undefined;
    const key = hashText(identity);
    const evidence = this.state.heldOut.ham.find((score) => score.key === key);
    if (!evidence || !wouldMove(evidence, this.calibration(account, caution))) return undefined;
    return { value: evidence.value, score: toScore(evidence.value), verdict: 'spam', exception: 'hidden' };
  }

  get suspects(): Suspect[] {
    return this.isReady ? this.state.suspects : [];
  }

  /** Whether it has the lessons that it takes to move mail. */
  get isReady(): boolean {
    return reaches(this.state.tally, LESSONS_TO_MOVE);
  }

  needs(): Record<Label, number> {
    const { ham, spam } = this.state.tally;
    return lessonsNeeded({ ham: ham.lessons, spam: spam.lessons });
  }

  calibration(account: string | null, caution: number): Calibration {
    const known = this.calibrations.get(account);
    if (known?.caution === caution) return known.calibration;
    const calibration = calibrate(this.state.heldOut, account, caution);
    this.calibrations.set(account, { caution, calibration });
    return calibration;
  }

  private verdictOn(
    document: Document,
    value: number,
    account: string | null,
    caution: number,
  ): Pick<Judgement, 'verdict' | 'exception'> {
    const { learned } = this;
    if (learned.likeness.junkedLike(document).length > 0) return { verdict: 'spam', exception: 'near-copy' };
    if (!this.isReady) return { verdict: 'ham' };
    const calibration = this.calibration(account, caution);
    if (value > calibration.thresholds[formOf(document)]) {
      const exception = this.reasonToHold(document, calibration);
      return { verdict: exception ? 'unsure' : 'spam', exception };
    }
    if (value > calibration.unsureFrom) return { verdict: 'unsure' };
    const isPadded = learned.valueOfWorstPassage(document) > Math.max(CLEAR_SPAM, calibration.threshold);
    return isPadded ? { verdict: 'unsure', exception: 'passage' } : { verdict: 'ham' };
  }

  private reasonToHold(document: Document, calibration: Calibration): Judgement['exception'] {
    const { learned } = this;
    const help = this.help();
    const evidence = learned.evidence(document, help);
    if (evidence.isTemplate) return 'template';
    if (!wouldMove(evidence, calibration)) return 'unfamiliar';
    if (learned.classifier.score(document) <= 0) return 'starter-alone';
    if (headerOf(document, 'list-id') === undefined) return undefined;
    // A list puts the same headers on all that it carries, so one seen only in spam would doom its good mail.
    const value = learned.value({ ...document, headers: [] }, help);
    return wouldMove({ ...evidence, value }, calibration) ? undefined : 'list-headers';
  }

  private help(tally = this.state.tally): Help {
    return { starter: this.starter, weights: weightsOf(this.options.backgroundWeight, tally) };
  }

  private replay(ordered: Lesson[]): void {
    const isSmall = ordered.length < CROSS_VALIDATE_BELOW;
    if (isSmall) this.crossValidate(ordered);
    for (const [index, lesson] of ordered.entries()) {
      if (isSmall) this.absorb(lesson, lesson.document);
      else this.learn(lesson);
      if (!isSmall && index === Math.floor(ordered.length * WARM_UP_SHARE)) this.state.heldOut = { ham: [], spam: [] };
    }
    for (const lesson of ordered)
      if (lesson.correction) this.learned.classifier.rehearse(lesson.document, lesson.label);
  }

  /** Records each lesson's evidence from a model of the other folds, unless the lessons are too few. */
  private crossValidate(ordered: Lesson[]): void {
    const lessons = ordered.map((lesson) => ({ ...lesson }));
    const tally = emptyTally();
    for (const { label, document } of lessons) this.count(tally, label, document, 1);
    if (!reaches(tally, LESSONS_TO_CALIBRATE)) return;
    const folds = dealToFolds(lessons);
    const evidence: Evidence[] = [];
    for (let fold = 0; fold < FOLDS; fold++) {
      const learned = new Learned(this.options);
      for (const [index, lesson] of lessons.entries())
        if (folds[index] !== fold) learned.learn(lesson, lesson.document);
      for (const [index, { document }] of lessons.entries()) {
        if (folds[index] === fold) evidence[index] = learned.evidence(document, this.help(tally));
      }
    }
    for (const [index, lesson] of ordered.entries()) this.record(lesson, evidence[index]!);
  }

  private absorb(lesson: Lesson, document: Document): void {
    this.learned.learn(lesson, document);
    this.count(this.state.tally, lesson.label, document, 1);
  }

  private count(tally: Tally, label: Label, document: Document, step: 1 | -1): void {
    tally[label].lessons = Math.max(0, tally[label].lessons + step);
    tally[label].wording += step * (this.starter?.opinion(document).wording ?? 0);
  }

  private record(
    { identity, label, account, explicit, correction }: Lesson,
    { value, form, unfamiliarity }: Evidence,
  ): void {
    const { state } = this;
    state.heldOut[label].push({ key: hashText(identity), account, correction, value, form, unfamiliarity });
    if (state.tally[label].lessons % TRIM_EVERY === TRIM_EVERY - 1)
      state.heldOut[label] = withoutOldest(state.heldOut[label]);
    if (label === 'ham' && !explicit && value > LEAST_THRESHOLD) {
      state.suspects = [...state.suspects, { identity, value }]
        .sort((a, b) => b.value - a.value)
        .slice(0, MOST_SUSPECTS);
    }
    this.calibrations.clear();
  }
}
