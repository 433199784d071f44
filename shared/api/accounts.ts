import * as z from 'zod/mini';
import type { AccountStatus, Status } from '../replies.ts';
import { type Account, accountSchema, secretStoreSchema } from '../settings.ts';

const password = z.string().check(z.minLength(1));
const secret = {
  password: z.optional(password),
  secretStore: z.optional(secretStoreSchema),
  /** Stands for a password command, which no request can carry. */
  commandTicket: z.optional(z.string()),
};

export const accountRequests = {
  accountList: z.object({}),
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
};

export interface AccountReplies {
  accountList: Account[];
  accountAdd: AccountStatus & { secretStore: 'keychain' | 'file' | 'command' };
  accountTrain: Status;
  accountSet: Account;
  accountRemove: { forgotten: number; leftInKeychain?: true };
}
