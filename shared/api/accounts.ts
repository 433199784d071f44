import * as z from 'zod/mini';
import { FOLDER_USES, type FolderChoice } from '../folder-uses.ts';
import type { AccountStatus, Status } from '../replies.ts';
import { type Account, accountSchema, secretStoreSchema } from '../settings.ts';

const password = z.string().check(z.minLength(1));
const secret = {
  password: z.optional(password),
  secretStore: z.optional(secretStoreSchema),
  /** Stands for a password command, which no request can carry. */
  commandTicket: z.optional(z.string()),
};

const chosenUse = z.object({ folder: z.string(), use: z.enum(FOLDER_USES) });
export type ChosenUse = z.infer<typeof chosenUse>;
/** A new use takes back what the folder taught, and `accountTrain` then reads it again. */
const folderUses = z.optional(z.array(chosenUse));

const serverSchema = z.pick(accountSchema, { host: true, port: true, tls: true, user: true });
export type ImapServer = z.infer<typeof serverSchema>;

export interface FoundServer extends ImapServer {
  /** It is outside the address's domain, so the person must agree before it is sent a password. */
  needsConfirming: boolean;
  provider: { name: string; passwordHint: string; oauth: 'required' | 'offered' | null } | null;
}

export interface UntrustedCertificate {
  pem: string;
  fingerprint: string;
  subject: string;
  validTo: string;
}

export const accountRequests = {
  /** With a `server` that the mail program knows, nothing is looked up. */
  accountDiscover: z.object({ address: z.string().check(z.maxLength(320)), server: z.optional(serverSchema) }),
  /** Signs in and saves nothing. A server whose certificate is not trusted is sent no password. */
  accountPreview: z.object({ account: accountSchema, password }),
  accountFolders: z.object({ name: z.string() }),
  accountRename: z.object({ name: z.string(), to: z.string() }),
  accountList: z.object({}),
  /** Signs in first, and saves nothing if that fails. With `account.oauth`, the password is the grant. */
  accountAdd: z.object({ account: accountSchema, folderUses, ...secret }),
  /** Starts or resumes first training and returns when it ends; `status` shows its progress. */
  accountTrain: z.object({ name: z.string() }),
  /** An empty folder name or certificate drops it. A password without `changes.oauth` ends the use of OAuth. */
  accountSet: z.object({
    name: z.string(),
    changes: z.record(z.string(), z.unknown()),
    folderUses,
    ...secret,
  }),
  accountRemove: z.object({ name: z.string(), forget: z.optional(z.boolean()) }),
};

export interface AccountReplies {
  accountDiscover: { found: FoundServer | null };
  accountPreview: { folders: FolderChoice[] } | { certificate: UntrustedCertificate };
  accountFolders: FolderChoice[];
  accountRename: Account;
  accountList: Account[];
  accountAdd: AccountStatus & { secretStore: 'keychain' | 'file' | 'command' };
  accountTrain: Status;
  accountSet: Account;
  accountRemove: { forgotten: number; leftInKeychain?: true };
}
