import * as z from 'zod/mini';
import { accountSchema, configSchema, secretStoreSchema } from './settings.ts';

/** The most messages in one request. */
export const BATCH_LIMIT = 500;

const nothing = z.object({});
const label = z.enum(['ham', 'spam']);
const entries = z.object({ entries: z.array(z.string()) });
const password = z.string().check(z.minLength(1));
const secret = {
  password: z.optional(password),
  secretStore: z.optional(secretStoreSchema),
  /** Stands for a password command, which no request can carry. */
  commandTicket: z.optional(z.string()),
};

/** A message's bytes travel as base64, and stay bytes when the caller is in the same process. */
const rawMessage = z.object({ source: z.string(), raw: z.union([z.instanceof(Uint8Array), z.base64()]) });
export type RawMessage = z.infer<typeof rawMessage>;
const messages = z.array(rawMessage).check(z.maxLength(BATCH_LIMIT));

/** What each operation takes. `Replies` has what it returns. */
export const requestSchemas = {
  status: nothing,
  accountList: nothing,
  /** Signs in first, and saves nothing if that fails. With `account.oauth`, the password is the grant. */
  accountAdd: z.object({ account: accountSchema, ...secret }),
  /** Starts or resumes first training and returns when it ends; `status` shows its progress. */
  accountTrain: z.object({ name: z.string() }),
  /** An empty folder name or certificate drops it. A password without `changes.oauth` ends the use of OAuth. */
  accountSet: z.object({
    name: z.string(),
    changes: z.record(z.string(), z.unknown()),
    ...secret,
  }),
  accountRemove: z.object({ name: z.string(), forget: z.optional(z.boolean()) }),
  history: z.object({
    limit: z.int().check(z.gte(1), z.lte(100_000)),
    since: z.optional(z.number()),
    /** Only entries with a lower id, for paging. */
    before: z.optional(z.int()),
  }),
  /** With no field, the last action. */
  undo: z.object({ id: z.optional(z.int()), ids: z.optional(z.array(z.int())), since: z.optional(z.number()) }),
  scan: z.object({ account: z.optional(z.string()), folder: z.optional(z.string()), apply: z.boolean() }),
  check: z.object({ messages }),
  /** Requests that share a `batch` are undone together. */
  learn: z.object({ label, messages, batch: z.optional(z.string()) }),
  forget: z.union([
    z.object({ identities: z.array(z.string()) }),
    z.object({ historyId: z.int() }),
    z.object({ sender: z.string() }),
    z.object({ all: z.literal(true) }),
  ]),
  whitelistList: z.object({ search: z.optional(z.string()) }),
  whitelistAdd: entries,
  whitelistRemove: entries,
  /** The person's own addresses. */
  addressList: nothing,
  addressAdd: entries,
  addressRemove: entries,
  doctor: nothing,
  backup: z.object({ path: z.string() }),
  restore: z.object({ path: z.string() }),
  configGet: nothing,
  configSet: z.partial(configSchema),

  pairingCode: nothing,
  /** Everything about one message, seen before or not. */
  inspect: z.object({ messages: z.array(rawMessage).check(z.length(1)) }),
  /** The Spam and Not spam buttons. With `move`, Junco also moves the messages whose place it knows. */
  teach: z.object({ label, messages, move: z.boolean(), batch: z.optional(z.string()) }),
  /** The same buttons in the review list. */
  settle: z.object({ label, identity: z.string(), account: z.string() }),
  /** Scores of mail that the agent has seen, by Message-ID without angle brackets. */
  scores: z.object({ messageIds: z.array(z.string()).check(z.maxLength(BATCH_LIMIT)) }),
  /** Waits for the model to take in the latest lessons. */
  expectedCatch: z.object({ since: z.number() }),
  review: z.object({ limit: z.int().check(z.gte(0), z.lte(10_000)) }),
  activity: z.object({ days: z.int().check(z.gte(1), z.lte(366)) }),
  tuning: z.object({ account: z.optional(z.string()) }),
  /** Replaces the whitelist's address-book entries. */
  addressBook: z.object({ addresses: z.array(z.string()).check(z.maxLength(100_000)) }),
};

export type OperationName = keyof typeof requestSchemas;
export type Requests = { [Name in OperationName]: z.infer<(typeof requestSchemas)[Name]> };
