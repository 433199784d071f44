import * as z from 'zod/mini';
import type { Teachings, Thresholds } from '../replies.ts';
import type { Grounds } from '../replies.ts';
import type { Doubt, Explanation } from '../verdict.ts';
import { label } from './fields.ts';

const tracked = z.object({ identity: z.string(), account: z.string() });
const someTracked = z.array(tracked).check(z.maxLength(10_000));

export type Tracked = z.infer<typeof tracked>;

export const reviewRequests = {
  /** The same buttons in the review list. */
  settle: z.object({ label, identity: z.string(), account: z.string() }),
  /** "The rest are spam", as one act. It names the messages, so that none that arrived since is swept along. */
  settleRest: z.object({ items: someTracked }),
  /** `all` adds the spam that Junco moved without a doubt. */
  review: z.object({ limit: z.int().check(z.gte(0), z.lte(10_000)), all: z.optional(z.boolean()) }),
  /** These two ask the mail server, and leave the messages unread. */
  reviewHeadings: z.object({ items: someTracked }),
  reviewMessage: tracked,
  tuningMessages: z.object({ account: z.optional(z.string()), caution: z.number().check(z.gt(0), z.lt(1)) }),
  tuning: z.object({ account: z.optional(z.string()) }),
};

export interface ReviewItem {
  /** `learned` is good mail by its folder alone, and looks like spam. */
  kind: Doubt | 'learned';
  folder: string;
  identity: string;
  account: string;
  /** When Junco first saw it. */
  at: number;
  sender: string;
  subject: string;
  score: number;
}

/** What a message says of itself. */
export interface Heading extends Tracked {
  senderName: string;
  date: number | null;
}

/** Every text in it comes from mail. */
export interface ReviewMessage extends Heading, Grounds, Explanation {
  sender: string;
  subject: string;
  /** Plain text with line breaks, in which no link can be followed. */
  text: string;
  isCut: boolean;
  /** Where its links lead. */
  linkHosts: string[];
}

export interface TuningMessage {
  identity: string;
  date: number;
  sender: string;
  subject: string;
  score: number;
}

export interface Tuning {
  /** The scores of the person's last 1,000 or so lessons, from a model that had not learned them. */
  ham: number[];
  spam: number[];
  /** What each caution, the current one included, would have done to those. The most cautious is first. */
  steps: (Thresholds & { caution: number; hamMoved: number; spamCaught: number })[];
}

export interface ReviewReplies {
  settle: Teachings;
  /** First what looks unlike its folder, the clearest cases on top; then the rest, nearest the threshold first. */
  review: { total: number; items: ReviewItem[] };
  settleRest: { settled: number; moved: number; skipped: (Tracked & { why: string })[]; undoIds: number[] };
  /** Without the messages that cannot be had just now. */
  reviewHeadings: Heading[];
  reviewMessage: ReviewMessage;
  tuning: Tuning;
  /** The good mail that would have moved and the spam that would have stayed: the worst 100 of each, worst first. */
  tuningMessages: { hamMoved: TuningMessage[]; spamMissed: TuningMessage[] };
}
