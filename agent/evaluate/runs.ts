import type { Reason } from '../../shared/verdict.ts';
import type { Lesson } from '../classify/lesson.ts';
import { chunks } from '../collections.ts';
import type { Learner } from './learners.ts';
import type { Outcome } from './measures.ts';
import type { Example } from './streams.ts';

export interface Trial {
  source: string;
  /** Of one of the person's own lessons, with which to correct it. */
  id?: string;
  lesson: Lesson;
  unreadable?: string;
}

export interface Result extends Outcome {
  trial: Trial;
  /** Only with `explain`, and only for a message on the wrong side. */
  reasons?: Reason[];
  crossEntropy?: number;
}

export interface RunOptions {
  explain?: boolean;
}

/** Each label counts as given with `junco learn`. A message's place in the list stands for its date. */
export function toTrials(examples: Example[], firstDate = 0): Trial[] {
  return examples.map(({ label, source, document, unreadable }, at) => {
    const date = firstDate + at;
    const lesson = { identity: `${date}`, label, explicit: true, correction: false, account: null, date, document };
    return { source, lesson, unreadable };
  });
}

function lessonsOf(trials: Trial[]): Lesson[] {
  return trials.filter(({ unreadable }) => unreadable === undefined).map(({ lesson }) => lesson);
}

function judge(learner: Learner, trial: Trial, { explain }: RunOptions): Result {
  const { label, document, account } = trial.lesson;
  if (trial.unreadable !== undefined) return { trial, label, score: 0, verdict: 'ham' };
  const { score, verdict } = learner.judge(document, account);
  const wrongSide = label === 'ham' ? score > 0 || verdict !== 'ham' : verdict !== 'spam';
  const reasons = explain && wrongSide ? learner.explain?.(document) : undefined;
  return { trial, label, score, verdict, reasons, crossEntropy: learner.crossEntropy?.(document, label) };
}

/** Scores each message, then learns its label. */
export function runOnline(learner: Learner, trials: Trial[], options: RunOptions = {}): Result[] {
  return chunks(trials, 1).flatMap((batch) => scoreThenLearn(learner, batch, options));
}

/** Scores each batch, then learns its labels. The first is only learned, as in Metsis et al. (2006). */
export function runBatches(learner: Learner, trials: Trial[], size: number, options: RunOptions = {}): Result[] {
  const [first = [], ...rest] = chunks(trials, size);
  learner.train(lessonsOf(first));
  return rest.flatMap((batch) => scoreThenLearn(learner, batch, options));
}

function scoreThenLearn(learner: Learner, batch: Trial[], options: RunOptions): Result[] {
  const results = batch.map((trial) => judge(learner, trial, options));
  for (const lesson of lessonsOf(batch)) learner.learn(lesson);
  return results;
}

export function runTrained(learner: Learner, training: Trial[], trials: Trial[], options: RunOptions = {}): Result[] {
  learner.train(lessonsOf(training));
  return trials.map((trial) => judge(learner, trial, options));
}

/** Deals each class to the folds in turn, so that all have the same share of spam. */
export function dealFolds(trials: Trial[], count: number): Trial[][] {
  const folds = Array.from({ length: count }, (): Trial[] => []);
  const dealt = { ham: 0, spam: 0 };
  for (const trial of trials) folds[dealt[trial.lesson.label]++ % count]!.push(trial);
  return folds;
}

/** Scores each fold with a learner that was trained on the others. The results are in the order of the folds. */
export function runFolds(create: () => Learner, folds: Trial[][], options: RunOptions = {}): Result[] {
  return folds.flatMap((fold, at) => runTrained(create(), folds.toSpliced(at, 1).flat(), fold, options));
}
