import { ifRefused } from '../imap/failure.ts';
import { listFrom, olderUids, refresh, type Summary } from '../imap/fetch.ts';
import { isReceived } from '../imap/roles.ts';
import { type UidLookup, uidsOf } from '../imap/uid-set.ts';
import { isSurelyOlderThan, oldestFreshAge } from '../policy/backdating.ts';
import type { Accounts } from '../store/accounts.ts';
import type { StoredFolder } from '../store/places.ts';
import type { Stores } from '../store/stores.ts';
import type { Mailbox } from './mailbox.ts';

/** What a folder holds from its cursor on. */
export interface Listing {
  folder: StoredFolder;
  listedAt: number;
  summaries: Summary[];
  /** Those that are received mail and not yet known. */
  arrivals: Summary[];
}

export async function listNew(
  mailbox: Mailbox,
  { places, accounts }: Pick<Stores, 'places' | 'accounts'>,
  folder: StoredFolder,
  mayBeStale: boolean,
): Promise<Listing> {
  const connection = await mailbox.connectionTo(folder);
  const listedAt = Date.now();
  if (mayBeStale) await refresh(connection, folder);
  const summaries = await listFrom(connection, folder, folder.nextUid);
  const known = places.uids(folder.id, folder.nextUid);
  const arrivals = summaries.filter((summary) => !known.has(summary.uid) && isReceived(summary, folder));
  if (!connection.supports('WITHIN')) noteDates(accounts, mailbox.name, summaries);
  return { folder, listedAt, summaries, arrivals };
}

export function noteDates(accounts: Accounts, account: string, summaries: Summary[]): void {
  const newestDate = summaries.reduce((newest, { date }) => Math.max(newest, date), accounts.find(account).newestDate);
  accounts.update(account, { newestDate });
}

/**
 * The messages that the server had well before the last look, by its own clock. The computer's clock only picks which
 * ones to ask about, so neither a wrong clock nor a message dated in the future makes a delivery seem old.
 */
export async function findBackdated(
  mailbox: Mailbox,
  accounts: Accounts,
  folder: StoredFolder,
  summaries: Summary[],
): Promise<UidLookup> {
  const now = Date.now();
  const age = oldestFreshAge(folder.lastLook, now);
  const suspects = summaries.filter(({ date }) => now - date > age);
  if (suspects.length === 0) return new Set();
  const connection = await mailbox.connectionTo(folder);
  const older = connection.supports('WITHIN')
    ? await olderUids(connection, folder, uidsOf(suspects), age).catch(ifRefused(null))
    : null;
  const { newestDate } = accounts.find(mailbox.name);
  return new Set(
    uidsOf(suspects.filter(({ uid, date }) => older?.has(uid) ?? isSurelyOlderThan(age, date, newestDate))),
  );
}
