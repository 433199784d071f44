import * as z from 'zod/mini';

const entries = z.object({ entries: z.array(z.string()) });

export const senderRequests = {
  whitelistList: z.object({ search: z.optional(z.string()) }),
  whitelistAdd: entries,
  whitelistRemove: entries,
  /** Replaces the whitelist's address-book entries. */
  addressBook: z.object({ addresses: z.array(z.string()).check(z.maxLength(100_000)) }),
};

export interface WhitelistEntry {
  entry: string;
  source: 'typed' | 'sent' | 'address-book' | 'rescue';
  /** The person junked this sender's mail since, so the entry has no effect. */
  suppressed: boolean;
}

export interface SenderReplies {
  whitelistList: WhitelistEntry[];
  /** The entries as they were stored. */
  whitelistAdd: string[];
  whitelistRemove: string[];
  addressBook: { entries: number };
}
