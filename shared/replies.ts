import type { OperationName, Requests } from './requests.ts';
import type { Account, Config } from './settings.ts';
import type { Doubt, Explanation, Label, Origin, Reason, Verdict } from './verdict.ts';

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

export interface HistoryEntry {
  id: number;
  at: number;
  kind: 'move' | 'lesson' | 'warning' | 'training';
  account: string | null;
  identity: string | null;
  sender: string;
  subject: string;
  /** Null for a lesson that was withdrawn. */
  label: Label | null;
  origin: Origin | null;
  /** Set when Junco moved the message. */
  from: string | null;
  to: string | null;
  score: number | null;
  why: string;
  reasons: Reason[];
  undoneAt: number | null;
}

export interface Scored extends Explanation {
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

export interface WhitelistEntry {
  entry: string;
  source: 'typed' | 'sent' | 'address-book' | 'rescue';
  /** The person junked this sender's mail since, so the entry has no effect. */
  suppressed: boolean;
}

export interface OwnAddress {
  address: string;
  source: 'login' | 'sent' | 'typed';
}

export interface ScanResult {
  account: string;
  folder: string;
  scanned: number;
  /** The messages that scored as spam, each with the reason why it must stay, if any. */
  spam: (Scored & { spared: string | null })[];
  unsure: number;
  unreadable: number;
  moved: number;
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

export interface ReviewItem {
  /** `learned` is good mail by its folder alone, and looks like spam. */
  kind: Doubt | 'learned';
  folder: string;
  identity: string;
  account: string;
  at: number;
  sender: string;
  subject: string;
  score: number;
}

export interface Activity {
  /** YYYY-MM-DD, local time. */
  day: string;
  account: string;
  caught: number;
  missed: number;
  rescued: number;
}

export interface Tuning {
  /** The scores of the person's last 1,000 or so lessons, from a model that had not learned them. */
  ham: number[];
  spam: number[];
  /** What each caution, the current one included, would have done to those. The most cautious is first. */
  steps: (Thresholds & { caution: number; hamMoved: number; spamCaught: number })[];
}

export interface Finding {
  check: string;
  result: 'ok' | 'warning' | 'failed';
  /** What was found and, unless it is ok, the remedy. */
  detail: string;
}

export interface Replies {
  status: Status;
  accountList: Account[];
  accountAdd: AccountStatus & { secretStore: 'keychain' | 'file' | 'command' };
  accountTrain: Status;
  accountSet: Account;
  accountRemove: { forgotten: number; leftInKeychain?: true };
  /** Newest first. */
  history: HistoryEntry[];
  undo: { undone: HistoryEntry[]; failed: { id: number; error: string }[] };
  scan: ScanResult[];
  check: (Scored | Unreadable)[];
  learn: { learned: number; known: number; unreadable: Unreadable[] };
  forget: { forgotten: number };
  whitelistList: WhitelistEntry[];
  /** The entries as they were stored. */
  whitelistAdd: string[];
  whitelistRemove: string[];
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
  settle: Teachings;
  /** Unknown ids are left out. */
  scores: ListedScore[];
  /** What was told of a change in the expected catch, if there was one. */
  expectedCatch: { change: string | null };
  /** First what looks unlike its folder, the clearest cases on top; then the rest, nearest the threshold first. */
  review: { total: number; items: ReviewItem[] };
  activity: Activity[];
  tuning: Tuning;
  addressBook: { entries: number };
}

/** Runs one operation, wherever the engine is. A failure that the person can mend is a JuncoError. */
export type Call = <Name extends OperationName>(name: Name, request: Requests[Name]) => Promise<Replies[Name]>;
