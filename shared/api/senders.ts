import * as z from 'zod/mini';
import { entries } from './fields.ts';

/** `confirmed` accepts entries that cover a whole public provider. */
const additions = z.object({ ...entries.shape, confirmed: z.optional(z.boolean()) });
const search = z.object({ search: z.optional(z.string()) });

/** None of these endings is a top-level domain. */
export const CONTACTS_FILE = /^[^@]+\.(vcf|vcard|csv|tsv|txt|xlsx?|ldif)$/i;

export const senderList = z.enum(['whitelist', 'blocklist']);
/** `displaced` were taken off the other list. */
const listChange = z.object({ list: senderList, added: z.array(z.string()), displaced: z.array(z.string()) });
export type ListChange = z.infer<typeof listChange>;

export const senderRequests = {
  whitelistList: search,
  whitelistAdd: additions,
  whitelistRemove: entries,
  /** Whitelists the addresses in a vCard or CSV file. With `remove`, takes that import back. */
  whitelistImport: z.object({ name: z.string(), content: z.base64(), remove: z.optional(z.boolean()) }),
  blockList: search,
  blockAdd: additions,
  /** Also declines an offer to block. */
  blockRemove: entries,
  /** Takes back what `listSenders` did. */
  unlistSenders: listChange,
  /** Which of the entries have to be confirmed. */
  sweepingEntries: entries,
  /** Replaces the whitelist's address-book entries. */
  addressBook: z.object({ addresses: z.array(z.string()).check(z.maxLength(100_000)) }),
};

export interface WhitelistEntry {
  entry: string;
  source: 'typed' | 'sent' | 'address-book' | 'imported' | 'rescue';
  /** The person junked this sender's mail since, so the entry has no effect. */
  suppressed: boolean;
}

export interface BlockEntry {
  entry: string;
  /** A `newsletter` was junked several times in a row. Other mail from its address is not blocked. */
  source: 'typed' | 'newsletter';
}

export interface SenderReplies {
  /** `offers` are senders that the person keeps junking. */
  blockList: { entries: BlockEntry[]; offers: string[] };
  /** `unlisted` were taken off the whitelist. */
  blockAdd: { entries: string[]; unlisted: string[] };
  blockRemove: string[];
  /** `refusals` say why a sender was left out. */
  listSenders: { senders: string[]; refusals: string[]; change: ListChange };
  unlistSenders: null;
  sweepingEntries: string[];
  /** `skipped` are values in the file that are not valid addresses. */
  whitelistImport: { found: number; changed: number; skipped: string[] };
  whitelistList: WhitelistEntry[];
  /** The entries as they were stored. */
  whitelistAdd: string[];
  whitelistRemove: string[];
  addressBook: { entries: number };
}
