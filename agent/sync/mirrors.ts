import { ifRefused } from '../imap/failure.ts';
import type { Summary } from '../imap/fetch.ts';
import { isMirror } from '../policy/folders.ts';
import type { StoredFolder } from '../store/places.ts';
import type { Stores } from '../store/stores.ts';
import { identifyLookalikes, listLive } from './fetch-mail.ts';
import type { Mailbox } from './mailbox.ts';

/** So many of the newest messages in Junk, and in Trash, are looked for among so many of each folder's. */
const SAMPLE = 10;
const DEPTH = 1000;

type MirrorStores = Pick<Stores, 'places' | 'history'>;

/** Counts copies of junked or deleted mail in a folder, and tells the person when they make it a mirror. */
export function noteCopies(
  { places, history }: MirrorStores,
  folderId: number,
  count: (before: number) => number,
): void {
  const folder = places.folder(folderId);
  if (!folder || isMirror(folder)) return;
  const copies = count(folder.copies);
  places.update(folderId, { copies });
  if (!isMirror({ ...folder, copies })) return;
  const why = `${folder.path} shows copies of junked or deleted mail, so it teaches nothing.`;
  history.add({ kind: 'training', account: folder.account, why }, Date.now());
}

/** Looks for mirrors among the folders as they stand. Returns the junked and deleted mail that it looked for. */
export async function findMirrors(mailbox: Mailbox, stores: MirrorStores): Promise<Set<string>> {
  const folders = mailbox.folders('ordinary');
  const bins = [mailbox.junk, mailbox.trash].filter((bin): bin is StoredFolder => bin !== undefined);
  const sample: Summary[] = [];
  const discarded = new Set<string>();
  for (const bin of folders.length > 0 ? bins : []) {
    const newest = await listLive(mailbox, bin, SAMPLE).catch(ifRefused([]));
    sample.push(...newest);
    for (const identity of await identifyLookalikes(mailbox, bin, newest, newest)) discarded.add(identity);
  }
  for (const folder of sample.length > 0 ? folders : []) {
    const newest = await listLive(mailbox, folder, DEPTH).catch(ifRefused(null));
    if (!newest) continue;
    const lookalikes = await identifyLookalikes(mailbox, folder, newest, sample);
    noteCopies(stores, folder.id, () => [...lookalikes].filter((identity) => discarded.has(identity)).length);
  }
  return discarded;
}
