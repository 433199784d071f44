import { liveUids, nextUidOf, readUids } from '../imap/fetch.ts';
import { uidsOf } from '../imap/uid-set.ts';
import { isDeleted } from '../policy/flags.ts';
import { countGaps } from '../policy/gaps.ts';
import type { StoredFolder } from '../store/places.ts';
import type { Stores } from '../store/stores.ts';
import { type Listing, listNew } from './listing.ts';
import type { Mailbox } from './mailbox.ts';

type JunkStores = Pick<Stores, 'ledger' | 'places' | 'tracks' | 'accounts'>;

export interface JunkNews {
  /** Null if there is no Junk, or the server will not open it. */
  listing: Listing | null;
  sawDeparture: boolean;
  foundGaps: boolean;
}

/** Records what has left Junk, seen or unseen, and lists what has come. `untracedMoves` each explain one gap. */
export async function observeJunk(mailbox: Mailbox, stores: JunkStores, untracedMoves: number): Promise<JunkNews> {
  const news: JunkNews = { listing: null, sawDeparture: false, foundGaps: false };
  const { junk } = mailbox;
  if (!junk) return news;
  const { places, ledger } = stores;
  await mailbox.tolerating(junk, async () => {
    const uidNext = (await nextUidOf(await mailbox.roamer(), junk)) ?? 0;
    const listing = await listNew(mailbox, stores, junk);
    const departed = await findDepartures(mailbox, stores, junk);

    const from = Math.max(junk.gapsCountedBelow, junk.indexedBelow);
    const live = [...uidsOf(listing.summaries.filter(({ flags }) => !isDeleted(flags))), ...listing.refused];
    // The server reports nothing of a message that Junco moved there and that left before this look.
    const listed = new Set(live);
    const gone = [...departed, ...[...places.uids(junk.id, junk.nextUid)].filter((uid) => !listed.has(uid))];
    // A UID that Junco knew is no gap, even if the message has left.
    const seen = [...new Set([...places.uids(junk.id, from), ...live])].filter((uid) => uid >= from && uid < uidNext);
    const counted = countGaps(junk, uidNext - from, seen.length + untracedMoves);
    if (uidNext > from || gone.length > 0) {
      ledger.transaction(() => {
        places.update(junk.id, { ...counted, gapsCountedBelow: Math.max(from, uidNext) });
        for (const uid of gone) places.remove(junk.id, uid);
      });
    }
    Object.assign(news, { listing, sawDeparture: gone.length > 0, foundGaps: counted.gaps > junk.gaps });
  });
  return news;
}

/** Also takes off the review list each move that the person has opened. */
async function findDepartures(
  mailbox: Mailbox,
  { ledger, places, tracks }: JunkStores,
  junk: StoredFolder,
): Promise<number[]> {
  if (mailbox.watcher && !mailbox.junkChanged) return [];
  mailbox.junkChanged = false;
  const connection = await mailbox.connectionTo(junk);
  const live = await liveUids(connection, junk);
  const unopened = tracks.unopenedMoves(junk.id, mailbox.name);
  if (unopened.length > 0) {
    const read = await readUids(connection, junk);
    ledger.transaction(() => {
      for (const { uid, identity } of unopened) if (read.has(uid)) tracks.setDoubt(identity, mailbox.name, null);
    });
  }
  return [...places.uids(junk.id)].filter((uid) => !live.has(uid));
}
