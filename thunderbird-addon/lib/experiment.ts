import type { ImapServer } from '../../shared/api/accounts.ts';
import type { ListedScore } from '../../shared/replies.ts';
import type { Label } from '../../shared/verdict.ts';
import { inThunderbird } from './host.ts';

export interface ThunderbirdAccount {
  id: string;
  name: string;
  user: string;
  host: string;
}

export type ScoreKey = Pick<ListedScore, 'messageId' | 'sender'>;
export type Score = Pick<ListedScore, 'score' | 'verdict'>;
/** The result is null for a message that could not be read. */
export type CheckedScore = ScoreKey & { result: Score | null };
/** Scores that the agent listed are cheap to fetch again. The rest take reading each message. */
export type Expiry = 'listed' | 'all';
/** Automatic marks are those of Thunderbird's own filter. */
export type SpamMarks = 'automatic' | 'all';

export interface WantedScores {
  /** Message-IDs to look up. */
  list: string[];
  /** Messages on screen that the agent has not seen. */
  check: (ScoreKey & { id: number })[];
}

export interface Experiment {
  togglePanel(): Promise<void>;
  /** The accounts in which Thunderbird's own junk filter is on. */
  accountsWithOwnFilter(): Promise<ThunderbirdAccount[]>;
  disableOwnFilter(accountId: string): Promise<void>;
  /** By account id. */
  imapServers(): Promise<Record<string, ImapServer>>;
  /** Pauses it in these accounts and no others, for as long as the add-on runs. The settings stay as they are. */
  pauseOwnFilter(accountIds: string[]): Promise<void>;
  clearSpamMarks(messageIds: number[], which: SpamMarks): Promise<void>;
  wantedScores(): Promise<WantedScores>;
  setListedScores(asked: string[], scores: ListedScore[]): Promise<void>;
  setCheckedScores(scores: CheckedScore[]): Promise<void>;
  setInspectedScore(messageId: number, score: Score): Promise<void>;
  expireScores(which: Expiry): Promise<void>;
  onScoresWanted: WebExtEvent<() => void>;
  /** The person used Thunderbird's own Spam or Not Spam command. */
  onMarked: WebExtEvent<(messages: messenger.messages.MessageHeader[], label: Label) => void>;
}

/** Undefined in the store package and in a browser. */
export const experiment = inThunderbird ? (messenger as unknown as { junco?: Experiment }).junco : undefined;
