import * as z from 'zod/mini';
import type { Scored } from '../replies.ts';
import type { Label, Origin, Reason } from '../verdict.ts';

export const historyRequests = {
  history: z.object({
    limit: z.int().check(z.gte(1), z.lte(100_000)),
    since: z.optional(z.number()),
    /** Only entries with a lower id, for paging. */
    before: z.optional(z.int()),
  }),
  scan: z.object({ account: z.optional(z.string()), folder: z.optional(z.string()), apply: z.boolean() }),
};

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

export interface HistoryReplies {
  /** Newest first. */
  history: HistoryEntry[];
  scan: ScanResult[];
}
