import * as z from 'zod/mini';
import { HISTORY_KINDS, LONGEST_SEARCH, MESSAGE_ID, MOST_EXPLAINED } from '../history.ts';
import type { Grounds, Replies, Scored, Thresholds } from '../replies.ts';
import type { Label, Origin, Reason } from '../verdict.ts';
import { label } from './fields.ts';

const searchText = z.string().check(z.maxLength(LONGEST_SEARCH));
const ids = z.array(z.string().check(z.regex(MESSAGE_ID)));

export const historyRequests = {
  history: z.object({
    limit: z.int().check(z.gte(1), z.lte(100_000)),
    since: z.optional(z.number()),
    /** Only entries with a lower id, for paging. */
    before: z.optional(z.int()),
    /** Words that the sender and subject, or a notice, must hold, in any letter case. */
    search: z.optional(searchText),
    account: z.optional(z.string()),
    kind: z.optional(z.enum(HISTORY_KINDS)),
    /** Leaves out the lessons that Junco drew from mail left where it was. */
    hideRoutine: z.optional(z.boolean()),
    /** Gives a button's lesson and its move as one entry: the lesson, with `from` and `to`. */
    joinActs: z.optional(z.boolean()),
  }),
  why: z.object({
    text: searchText,
    account: z.optional(z.string()),
    limit: z.int().check(z.gte(1), z.lte(MOST_EXPLAINED)),
  }),
  /** The standing lessons that drags have given since a time, by Message-ID without angle brackets. */
  dragLessons: z.object({ label, since: z.number(), messageIds: z.array(z.string()) }),
  /** Takes back a mail client's moves, where Junco may move mail. A path that it does not know stands for the inbox. */
  moveBack: z.object({ moves: z.array(z.object({ identity: z.string(), side: label, path: z.string() })) }),
  /** Corrects stored lessons, and moves nothing. */
  relabel: z.object({ label, ids }),
  scan: z.object({
    account: z.optional(z.string()),
    folder: z.optional(z.string()),
    apply: z.boolean(),
    /** Messages to leave where they are. */
    except: z.optional(ids),
  }),
};

export interface HistoryEntry {
  id: number;
  at: number;
  kind: (typeof HISTORY_KINDS)[number];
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

export interface Explained {
  identity: string;
  account: string | null;
  sender: string;
  subject: string;
  firstSeen: number;
  /** Where Junco last saw it. */
  folder: string | null;
  /** What became of it, as a sentence. */
  fate: string;
  /** The first score that it got. */
  score: number | null;
  label: Label | null;
  origin: Origin | null;
  /** Newest first. */
  history: HistoryEntry[];
  /** How it is judged today, if the server still has it. */
  now: (Pick<Scored, 'score' | 'verdict' | keyof Grounds> & Thresholds) | null;
  /** Why it could not be judged today. */
  problem: string | null;
}

export interface HistoryReplies {
  /** Newest first. */
  why: { total: number; messages: Explained[] };
  dragLessons: { messageId: string; identity: string; historyId: number }[];
  /** The identities of the messages that moved. */
  moveBack: string[];
  relabel: Replies['learn'];
  /** Newest first. */
  history: HistoryEntry[];
  scan: ScanResult[];
}
