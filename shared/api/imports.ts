import * as z from 'zod/mini';
import type { Replies, Unreadable } from '../replies.ts';
import { label, messages } from './fields.ts';

/** Requests that share a `batch` are one import. */
const batch = z.string();

export const importRequests = {
  /** Send `sent` first and `junk` last, since spam from a sender that the person writes to or keeps is no lesson. */
  importMail: z.object({ batch, filedAs: z.enum(['sent', 'kept', 'junk']), messages }),
  importEnd: z.object({ batch }),
  /** As `learn`, for a folder on the server. Without `force`, what is marked as spam is not learned as good mail. */
  learnFolder: z.object({ label, folder: z.string(), account: z.optional(z.string()), force: z.optional(z.boolean()) }),
};

/** What became of the messages of one request. */
export interface Imported {
  taken: number;
  /** Junco had a lesson already, or has seen the message in Junk or in Sent. */
  known: number;
  /** Spam from a trusted sender, or mail in Sent that the person did not send. */
  doubted: number;
  unreadable: Unreadable[];
}

export interface ImportReplies {
  importMail: Imported;
  /** `legitimate` spam looked like good mail after all, and was dropped. Without an `undoId`, nothing was taken. */
  importEnd: { ham: number; spam: number; allowed: number; legitimate: number; undoId: number | null };
  learnFolder: Replies['learn'] & { markedAsSpam: number; older: boolean };
}
