import * as z from 'zod/mini';
import type { ReviewItem } from './review.ts';

export const digestRequests = {
  digest: z.object({}),
  digestSend: z.object({}),
};

export interface Digest {
  since: number;
  until: number;
  /** `missed` and `rescued` count the person's corrections. */
  accounts: { name: string; caught: number; missed: number; rescued: number }[];
  /** The senders of whom most was caught. */
  senders: { sender: string; caught: number }[];
  /** The likeliest to be on the wrong side first. */
  doubtful: Pick<ReviewItem, 'kind' | 'identity' | 'account' | 'folder' | 'sender' | 'subject' | 'score'>[];
  trouble: { account: string | null; text: string }[];
}

export interface DigestReplies {
  digest: Digest;
  /** The account in whose inbox it now is. */
  digestSend: { account: string };
}
