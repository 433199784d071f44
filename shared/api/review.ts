import * as z from 'zod/mini';
import type { Teachings, Thresholds } from '../replies.ts';
import type { Doubt } from '../verdict.ts';

const label = z.enum(['ham', 'spam']);

export const reviewRequests = {
  /** The same buttons in the review list. */
  settle: z.object({ label, identity: z.string(), account: z.string() }),
  review: z.object({ limit: z.int().check(z.gte(0), z.lte(10_000)) }),
  tuning: z.object({ account: z.optional(z.string()) }),
};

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
  tuning: Tuning;
}
