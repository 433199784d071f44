import type { Outcome } from './household.ts';
import type { Stream } from './stream.ts';

export interface Scenario {
  title: string;
  draws: number;
  /** The streams that have the mail it needs, if not all do. */
  onlyOn?: string[];
  /** Those on which it is played when none is named, if all would take too long. */
  usualStreams?: string[];
  /** What a reader of its figures should know. */
  limits?: string;
  /** Plays one draw. */
  play(stream: Stream, count: (condition: string, outcomes: Outcome[]) => void): Promise<void>;
}

export const VARIED_STREAMS = ['sa', 'enron1', 'modern', 'recent'];
