import type { ImapServer } from '../../shared/api/accounts.ts';
import { isSameName } from '../../shared/names.ts';
import type { Account } from '../../shared/settings.ts';
import { experiment, type ThunderbirdAccount } from './experiment.ts';

export interface MailAccount {
  id: string;
  name: string;
  /** Thunderbird's word: imap, pop3, ews or local. */
  type: string;
  address: string;
  /** Only the Experiment can tell. */
  server?: ImapServer;
}

const NOT_MAIL = ['nntp', 'rss'];

export async function mailAccounts(): Promise<MailAccount[]> {
  const [accounts, servers] = await Promise.all([
    messenger.accounts.list(false),
    experiment?.imapServers().catch(() => undefined),
  ]);
  return accounts
    .filter(({ type }) => !NOT_MAIL.includes(type))
    .map(({ id, name, type, identities }) => ({
      id,
      name,
      type,
      address: identities[0]?.email ?? '',
      server: servers?.[id],
    }));
}

/** A provider may have several host names, so a login that is a whole address decides alone. */
function hasLogin({ user, host }: Account, other: { user: string; host: string }): boolean {
  return isSameName(user, other.user) && (user.includes('@') || isSameName(host, other.host));
}

/** Junco's account for the same mailbox. */
export function counterpartOf({ type, address, server }: MailAccount, ours: Account[]): Account | undefined {
  if (type !== 'imap') return undefined;
  if (server) return ours.find((account) => hasLogin(account, server));
  return ours.find(({ name, user }) => isSameName(user, address) || isSameName(name, address));
}

/** A POP account may have the same login, but it fetches mail before Junco can move it. */
export async function filteredByJunco(
  candidates: ThunderbirdAccount[],
  ours: Account[],
): Promise<ThunderbirdAccount[]> {
  const theirs = await messenger.accounts.list(false);
  return candidates.filter(
    (other) =>
      theirs.some(({ id, type }) => id === other.id && type === 'imap') &&
      ours.some((account) => account.mode === 'move' && hasLogin(account, other)),
  );
}
