export type Label = 'ham' | 'spam';
export type Verdict = Label | 'unsure';

export const FIELDS = ['subject', 'body', 'headers', 'structure'] as const;
export type Field = (typeof FIELDS)[number];

/** One piece of the evidence behind a score. A positive weight points to spam, a negative one to ham. */
export interface Reason {
  /** `word` is a phrase from the message and `rule` something that overrode the score. The others are its traits. */
  kind: 'word' | 'sender' | 'signal' | 'rule';
  field: Field | null;
  /** The phrase itself, or a statement in plain words. Untrusted: it comes from mail. */
  text: string;
  weight: number;
}

export interface Explanation {
  /** Weightiest first. */
  reasons: Reason[];
  /** What each field added to the model's raw value. */
  fields: Record<Field, number>;
}

/** Where a label came from. */
export type Origin = 'training' | 'import' | 'kept' | 'provider' | 'drag' | 'button' | 'command';

/** Whether the person said so, rather than Junco inferring it from where mail lay. */
export function isExplicit(origin: Origin): boolean {
  return origin === 'drag' || origin === 'button' || origin === 'command';
}

/**
 * Why a message waits for review. `spared` is spam that had to stay, `moved` is Junco's own move, and `junked` is the
 * provider's or another filter's, of mail that looks legitimate.
 */
export type Doubt = 'unsure' | 'spared' | 'moved' | 'junked';

/** The most doubtful lessons that are put to the person at once. */
export const MOST_QUESTIONS = 20;

export const UNSURE_KEYWORD = 'junco-unsure';
