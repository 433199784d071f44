import type { BrowserReplies } from './api/browser.ts';
import type { ImportReplies } from './api/imports.ts';
import type { DigestReplies } from './api/digest.ts';
import type { AccountReplies } from './api/accounts.ts';
import type { ReviewReplies } from './api/review.ts';
import type { HistoryReplies, HistoryEntry } from './api/history.ts';
import type { SenderReplies } from './api/senders.ts';
import type { OperationName, Requests } from './requests.ts';
import type { Account, Config } from './settings.ts';
import type { Explanation, Label, Origin, Verdict } from './verdict.ts';

export type * from './api/senders.ts';
export type * from './api/history.ts';
export type * from './api/review.ts';
export type * from './api/accounts.ts';
export type * from './api/digest.ts';
export type * from './api/imports.ts';
export type * from './api/browser.ts';

// Times are milliseconds since 1970.

export interface FolderRoles {
  junk: string | null;
  sent: string | null;
  trash: string | null;
  watched: string[];
}

export interface AccountStatus {
  name: string;
  user: string;
  mode: Account['mode'];
  state:
    | 'stopped'
    | 'connecting'
    | 'training'
    | 'filtering'
    | 'standing-by'
    | 'watching'
    | 'retrying'
    | 'sign-in-failed';
  /** Why the account is not filtering in full, and what to do. */
  problem: string | null;
  warnings: string[];
  training: { done: number; total: number } | null;
  trained: boolean;
  folders: FolderRoles;
  lastLook: number | null;
  moved: number;
}

export interface Status {
  version: string;
  apiVersion: number;
  apiLevel: number;
  running: boolean;
  lessons: Record<Label, number>;
  /** How many more lessons it takes before mail is moved. */
  needs: Record<Label, number>;
  /** The percentage of the person's spam that would be moved. Null until mail is moved. */
  expectedCatch: number | null;
  /** What the person should know that is not one account's. */
  warnings: string[];
  /** Each reason why mail is not being filtered that is not one account's, as a sentence. */
  problems: string[];
  accounts: AccountStatus[];
}

/** What a person is told of a verdict. `factsOf` picks from the reasons. */
export interface Grounds extends Pick<Explanation, 'reasons'> {
  /** One sentence. */
  summary: string;
  /** Signs of deceit, whatever the score. */
  cautions: string[];
}

export interface Scored extends Explanation, Grounds {
  /** The block list's entry, if that and not the score makes it spam. */
  blockedBy?: string;
  source: string;
  identity: string;
  sender: string;
  subject: string;
  /** 0 to 100. */
  score: number;
  verdict: Verdict;
}

export interface Unreadable {
  source: string;
  error: string;
}

export interface OwnAddress {
  address: string;
  source: 'login' | 'sent' | 'typed';
}

export interface Thresholds {
  /** As scores. */
  threshold: number;
  unsureFrom: number;
}

export interface Inspection extends Scored, Thresholds {
  /** Null, like `firstSeen`, for a message that the agent has not seen in any mailbox. */
  account: string | null;
  firstSeen: number | null;
  label: Label | null;
  origin: Origin | null;
  whitelistedBy: string | null;
  /** Newest first. */
  history: HistoryEntry[];
  /** What to give `undo` to take back the last thing done to this message. */
  undoIds: number[];
}

export interface Taught {
  source: string;
  identity: string;
  /** The score before the lesson, and after. */
  before: number;
  after: number;
  moved: boolean;
}

export interface Teachings {
  taught: Taught[];
  unreadable: Unreadable[];
  undoIds: number[];
}

export interface ListedScore {
  messageId: string;
  /** Senders choose their Message-IDs, so a match needs this address as well. */
  sender: string;
  score: number;
  /** The label, where the person gave one. */
  verdict: Verdict;
}

export interface Activity {
  /** YYYY-MM-DD, local time. */
  day: string;
  account: string;
  caught: number;
  missed: number;
  rescued: number;
}

export interface Finding {
  check: string;
  result: 'ok' | 'warning' | 'failed';
  /** What was found and, unless it is ok, the remedy. */
  detail: string;
}

export interface Replies
  extends SenderReplies,
    HistoryReplies,
    ReviewReplies,
    AccountReplies,
    DigestReplies,
    ImportReplies,
    BrowserReplies {
  status: Status;
  undo: { undone: HistoryEntry[]; failed: { id: number; error: string }[] };
  check: (Scored | Unreadable)[];
  learn: { learned: number; known: number; unreadable: Unreadable[] };
  forget: { forgotten: number };
  addressList: OwnAddress[];
  addressAdd: string[];
  addressRemove: string[];
  doctor: Finding[];
  backup: { lessons: number };
  /** What was new. The accounts still need their sign-in. */
  restore: { lessons: number; accounts: Account[] };
  configGet: Config;
  configSet: Config;
  pairingCode: { code: string; expiresAt: number };
  inspect: Inspection;
  teach: Teachings;
  /** Unknown ids are left out. */
  scores: ListedScore[];
  /** What was told of a change in the expected catch, if there was one. */
  expectedCatch: { change: string | null };
  activity: Activity[];
}

/** Runs one operation, wherever the engine is. A failure that the person can mend is a JuncoError. */
export type Call = <Name extends OperationName>(name: Name, request: Requests[Name]) => Promise<Replies[Name]>;
