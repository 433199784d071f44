import type { ListResponse } from 'imapflow';
import type { ListedFolder } from '../policy/folders.ts';
import type { Connection } from './connection.ts';
import { ifRefused } from './failure.ts';

/** A folder's numbering. Where STATUS does not give it all, as on NetEase, the folder is opened to find out. */
export async function statusOf(
  connection: Connection,
  { path, status }: Pick<ListResponse, 'path' | 'status'>,
): Promise<ListedFolder['status']> {
  if (status?.uidNext && status.uidValidity)
    return { uidValidity: String(status.uidValidity), uidNext: status.uidNext };
  if (!status?.uidValidity && path !== 'INBOX') return null;
  return connection
    .run(`open ${path}`, async (client) => {
      const { uidValidity, uidNext, exists } = await client.mailboxOpen(path);
      if (!uidValidity) return null;
      if (uidNext || exists === 0) return { uidValidity: String(uidValidity), uidNext: uidNext || 1 };
      // Lower than the true one if the newest mail was deleted, which does no harm to a cursor.
      const last = await client.search({ seq: '*' }, { uid: true });
      return last && { uidValidity: String(uidValidity), uidNext: Math.max(0, ...last) + 1 };
    })
    .catch(ifRefused(null));
}
