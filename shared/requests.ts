import * as z from 'zod/mini';
import { senderList, senderRequests } from './api/senders.ts';
import { historyRequests } from './api/history.ts';
import { reviewRequests } from './api/review.ts';
import { accountRequests } from './api/accounts.ts';
import { digestRequests } from './api/digest.ts';
import { browserRequests } from './api/browser.ts';
import { configSchema } from './settings.ts';
import { BATCH_LIMIT, entries, label, messages, rawMessage } from './api/fields.ts';
import { importRequests } from './api/imports.ts';

export { BATCH_LIMIT, type RawMessage } from './api/fields.ts';

const nothing = z.object({});

/** What each operation takes. `Replies` has what it returns. */
export const requestSchemas = {
  ...senderRequests,
  ...historyRequests,
  ...reviewRequests,
  ...accountRequests,
  ...digestRequests,
  ...browserRequests,
  ...importRequests,
  status: nothing,
  /** With no field, the last action. */
  undo: z.object({
    id: z.optional(z.int()),
    ids: z.optional(z.array(z.int())),
    since: z.optional(z.number()),
    /** The mail client moved the messages along with their lessons. */
    clientMoved: z.optional(z.boolean()),
  }),
  check: z.object({ messages }),
  /** Requests that share a `batch` are undone together. */
  learn: z.object({ label, messages, batch: z.optional(z.string()) }),
  forget: z.union([
    z.object({ identities: z.array(z.string()) }),
    z.object({ historyId: z.int() }),
    z.object({ sender: z.string() }),
    z.object({ all: z.literal(true) }),
  ]),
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
  /** The Allow sender and Block sender buttons: lists the address of each message's sender, and never a domain. */
  listSenders: z.object({ list: senderList, messages }),
  /** Scores of mail that the agent has seen, by Message-ID without angle brackets. */
  scores: z.object({ messageIds: z.array(z.string()).check(z.maxLength(BATCH_LIMIT)) }),
  /** Waits for the model to take in the latest lessons. */
  expectedCatch: z.object({ since: z.number() }),
  activity: z.object({ days: z.int().check(z.gte(1), z.lte(366)) }),
};

export type OperationName = keyof typeof requestSchemas;
export type Requests = { [Name in OperationName]: z.infer<(typeof requestSchemas)[Name]> };
