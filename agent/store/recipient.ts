import * as z from 'zod/mini';
import type { Account } from '../../shared/settings.ts';

/** Who may be sent a secret. The settings cannot say so, since a backup or an edit can put anything there. */
export const recipientSchema = z.object({
  host: z.string(),
  user: z.string(),
  /** Where an OAuth grant is redeemed. */
  authority: z.optional(z.string()),
});
export type Recipient = z.infer<typeof recipientSchema>;

export type SecretOwner = Pick<Account, 'name' | 'host' | 'user' | 'oauth'>;

export function recipientOf({ host, user, oauth }: SecretOwner): Recipient {
  return { host: host.toLowerCase(), user: user.toLowerCase(), authority: oauth && (oauth.issuer ?? oauth.provider) };
}

export const isSameRecipient = (a: Recipient, b: Recipient): boolean =>
  a.host === b.host && a.user === b.user && a.authority === b.authority;
