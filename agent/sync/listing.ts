import { ifRefused } from '../imap/failure.ts';
import { listFrom, olderUids, refresh, type Summary } from '../imap/fetch.ts';
import { isReceived } from '../imap/roles.ts';
import { type UidLookup, uidsOf } from '../imap/uid-set.ts';
import { mayHaveBeenDragged, oldestFreshAge, seemsOlderThan } from '../policy/backdating.ts';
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
  /** The UIDs, in order, that are there and that the server would not list. */
  refused: number[];
}

export async function listNew(
  mailbox: Mailbox,
  { places, accounts }: Pick<Stores, 'places' | 'accounts'>,
  folder: StoredFolder,
): Promise<Listing> {
  const connection = await mailbox.connectionTo(folder);
  const listedAt = Date.now();
  await refresh(connection, folder);
  const { summaries, refused } = await listFrom(connection, folder, folder.nextUid);
  const known = places.uids(folder.id, folder.nextUid);
  const arrivals = summaries.filter((summary) => !known.has(summary.uid) && isReceived(summary, folder));
  if (summaries.length > 0) noteDates(accounts, mailbox.name, summaries);
  return { folder, listedAt, summaries, arrivals, refused };
}

export function noteDates(accounts: Accounts, account: string, summaries: Summary[]): void {
  const newestDate = summaries.reduce((newest, { date }) => Math.max(newest, date), accounts.find(account).newestDate);
  accounts.update(account, { newestDate });
}

/** The messages that the server had well before the last look, by its own clock. */
export async function findBackdated(
  mailbox: Mailbox,
  accounts: Accounts,
  folder: StoredFolder,
  summaries: Summary[],
): Promise<UidLookup> {
  if (summaries.length === 0) return new Set();
  const connection = await mailbox.connectionTo(folder);
  const now = Date.now();
  const age = oldestFreshAge(folder.lastLook, now);
  const { newestDate } = accounts.find(mailbox.name);
  const clocks = summaries
    .filter(({ date }) => folder.role !== 'junk' || mayHaveBeenDragged(date, folder.newestAtLastLook, age))
    .map(({ uid, date }) => ({ uid, seems: seemsOlderThan(age, date, newestDate, now) }));
  const surely = new Set(uidsOf(clocks.filter(({ seems }) => seems === 'surely')));
  const suspects = uidsOf(clocks.filter(({ seems }) => seems !== 'no'));
  if (suspects.length === 0 || !connection.supports('WITHIN')) return surely;
  const older = await olderUids(connection, folder, suspects, age).catch(ifRefused(surely));
  return new Set(suspects.filter((uid) => older.has(uid)));
}
