import type { Label } from '../../shared/verdict.ts';
import type { Document } from '../mail/document.ts';

export interface ClassifierOptions {
  subjectWeight: number;
}

export interface Classifier {
  /** Positive for spam and negative for ham; a clear case of either lies beyond 1. */
  score(document: Document): number;
  /** Each token's share of the score, in the order of `tokenise`. Good until the next call. */
  credits(document: Document): Float64Array;
  /** How many lessons of each class hold an identifier's token. */
  lessonsHolding: (hash: number) => Record<Label, number>;
  /** The stretch of the body that adds most to the score, and what it adds. */
  worstPassage?(document: Document): { text: string; weight: number };
  learn(document: Document, label: Label): void;
  /** Takes back what was counted. What a discriminative learner drew from the lesson stays until a rebuild. */
  unlearn(document: Document, label: Label): void;
  /** Goes over a lesson again without counting it twice, in case later ones have worn it down. */
  rehearse(document: Document, label: Label): void;
  /** Views of the live state, not copies. */
  save(): Uint8Array[];
}

/** Makes an empty classifier, or takes over the arrays that one saved. They must be aligned to 8 bytes. */
export type ClassifierFactory = (options: ClassifierOptions, saved?: Uint8Array[]) => Classifier;
