import type { Account } from '../../shared/settings.ts';
import type { Connection } from '../imap/connection.ts';
import { ifRefused } from '../imap/failure.ts';
import { fetchIdentities, listNewest } from '../imap/fetch.ts';
import { uidsOf } from '../imap/uid-set.ts';
import { isSameMailbox, type ListedFolder } from '../policy/folders.ts';
import type { Places } from '../store/places.ts';

const COMPARED = 20;

/** The one of `others` that is the connection's mailbox under another host name or login. */
export async function findTwin(
  connection: Connection,
  listed: ListedFolder[],
  others: Account[],
  places: Places,
): Promise<Account | undefined> {
  const numbering = new Map(
    listed.flatMap(({ path, status }) => (status ? [[path, status.uidValidity] as const] : [])),
  );
  const uidValidity = numbering.get('INBOX');
  if (others.length === 0 || !uidValidity) return undefined;
  const folder = { path: 'INBOX', uidValidity };
  const newest = await listNewest(connection, folder, COMPARED).then(({ summaries }) => summaries, ifRefused([]));
  const inbox = await fetchIdentities(connection, folder, uidsOf(newest));
  return others.find(({ name, user }) => {
    const folders = places.folders(name);
    return isSameMailbox(
      { numbering, user: connection.account.user, inbox },
      {
        numbering: new Map(folders.map((known) => [known.path, known.uidValidity])),
        user,
        inbox: places.identities(folders.find(({ path }) => path === 'INBOX')?.id ?? 0, COMPARED),
      },
    );
  });
}
