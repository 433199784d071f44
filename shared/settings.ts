import * as z from 'zod/mini';

const between = (low: number, high: number): z.ZodMiniNumber<number> => z.number().check(z.gte(low), z.lte(high));
const line = z.string().check(z.minLength(1), z.maxLength(1000), z.regex(/^\P{Cc}*$/u, 'must be one line of text'));

export const configSchema = z.object({
  /** The share of good mail that the person will risk. */
  caution: between(0.0001, 0.05),
  classifier: z.enum(['default', 'lm']),
  /** How much the subject counts, where 1 is the classifier's own choice. */
  subjectWeight: between(0, 4),
  /** How much the bundled starter model counts before it fades. */
  backgroundWeight: between(0, 2),
  /** Whether whitelisted mail that the provider junks is moved back. */
  rescueWhitelisted: z.boolean(),
  /** Whether fresh spam is moved although it is marked read. */
  moveRead: z.boolean(),
  /** The account in whose inbox the weekly digest is put. Empty for none. */
  digestAccount: z.string().check(z.maxLength(1000)),
  /** The most messages of each class that first training reads from an account. */
  trainingLimit: z.int().check(z.gte(0), z.lte(20_000)),
  /** How often the folders that IDLE does not cover are looked at. */
  pollSeconds: z.int().check(z.gte(1), z.lte(3600)),
  /** How long a server may stay silent during a command. */
  timeoutSeconds: z.int().check(z.gte(1), z.lte(600)),
});
export type Config = z.infer<typeof configSchema>;

export const DEFAULT_CONFIG: Config = {
  caution: 0.001,
  classifier: 'default',
  subjectWeight: 1,
  backgroundWeight: 1,
  rescueWhitelisted: false,
  moveRead: false,
  digestAccount: '',
  trainingLimit: 10_000,
  pollSeconds: 120,
  timeoutSeconds: 20,
};

export const oauthSchema = z.object({
  provider: z.enum(['google', 'microsoft']),
  /** The person's own. Its client secret, if it has one, is kept with the tokens. */
  clientId: line,
  /** Another authority than the provider's usual one, such as a Microsoft 365 tenant's. */
  issuer: z.optional(line),
});
export type OAuthClient = z.infer<typeof oauthSchema>;

export const secretStoreSchema = z.enum(['keychain', 'file']);
export type SecretStore = z.infer<typeof secretStoreSchema>;

export const accountSchema = z.object({
  name: line,
  host: line,
  port: z.int().check(z.gte(1), z.lte(65_535)),
  user: line,
  tls: z.enum(['implicit', 'starttls', 'none']),
  mode: z.enum(['move', 'watch']),
  /** With this, the account's secret is an OAuth grant rather than a password. */
  oauth: z.optional(oauthSchema),
  /** A private certificate, in PEM, that is trusted for this account alone. */
  certificate: z.optional(z.string().check(z.maxLength(100_000))),
  /** Folders named by the person, which override the roles that the server reports. */
  junkFolder: z.optional(line),
  sentFolder: z.optional(line),
  trashFolder: z.optional(line),
  /** Folders filtered besides INBOX. */
  watchFolders: z.optional(z.array(line)),
  /** Folders, by exact path, whose mail the person counts as good, as spam, or as neither. */
  goodFolders: z.optional(z.array(line)),
  spamFolders: z.optional(z.array(line)),
  ignoredFolders: z.optional(z.array(line)),
});
export type Account = z.infer<typeof accountSchema>;
