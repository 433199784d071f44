import { MINUTE } from '../../shared/time.ts';
import { groupBy } from '../collections.ts';
import { ifRefused } from '../imap/failure.ts';
import { uidsOf } from '../imap/uid-set.ts';
import type { Knowledge } from '../learning/judge.ts';
import { isDeleted } from '../policy/flags.ts';
import type { StoredFolder } from '../store/places.ts';
import type { Stores } from '../store/stores.ts';
import { Intake } from './intake.ts';
import { observeJunk } from './junk.ts';
import { type Listing, listNew } from './listing.ts';
import type { Mailbox } from './mailbox.ts';
import { recoverMoves } from './move-recovery.ts';
import { recall } from './recall.ts';
import { readSent } from './sent.ts';

/** A message that is in Junk and elsewhere for longer was copied, and Junk's being emptied later is no rescue. */
const LONGEST_MOVE = 10 * MINUTE;

export interface PassOptions {
  /** `news` covers the inbox and Junk. */
  scope: 'news' | 'all';
  /** Junco was not connected before this pass. */
  catchingUp: boolean;
}

export interface PassResult {
  sawDeparture: boolean;
  /** What happened in Junk has yet to be compared with the other folders. */
  wantsFullPass: boolean;
}

/**
 * One pass over an account. Kept folders are listed before Junk is, and taken in after it. So whatever a listed message
 * did in Junk is known by then, and a copy that a rule made is never seen before the delivery that it is a copy of.
 */
export async function runPass(
  mailbox: Mailbox,
  stores: Stores,
  knowledge: Knowledge,
  { scope, catchingUp }: PassOptions,
): Promise<PassResult> {
  const { tracks, places } = stores;
  const isFull = scope === 'all';
  const newInJunk = isFull ? tracks.newInJunk(mailbox.name) : [];
  const isDue = await dueFolders(mailbox, isFull);
  const untracedMoves = isFull ? await recoverMoves(mailbox, stores) : 0;

  const listings: Listing[] = [];
  for (const folder of [...mailbox.folders('ordinary', 'archive'), ...mailbox.folders('watched')].filter(isDue)) {
    await mailbox.tolerating(folder, async () => listings.unshift(await listNew(mailbox, stores, folder)));
  }
  // An answer can come sooner than the next poll of Sent.
  const hasDeliveries = listings.some(({ folder, arrivals }) => folder.role === 'watched' && arrivals.length > 0);
  for (const sent of mailbox.folders('sent').filter((folder) => hasDeliveries || isDue(folder))) {
    await mailbox.tolerating(sent, () => readSent(mailbox, stores, knowledge, sent));
  }
  const junk = await observeJunk(mailbox, stores, untracedMoves);

  const intake = new Intake(mailbox, stores, knowledge, { catchingUp, junkJustLeft: junk.sawDeparture && !catchingUp });
  for (const listing of [...(junk.listing ? [junk.listing] : []), ...listings]) {
    await mailbox.tolerating(listing.folder, () => intake.takeIn(listing));
  }

  if (isFull) {
    await completeRescues(mailbox, stores, intake);
    tracks.clearNewInJunk(newInJunk, mailbox.name);
    // A message that left a new gap may have reached its folder after that was listed.
    if (mailbox.junk?.gaps && !junk.foundGaps) places.update(mailbox.junk.id, { gaps: 0 });
  }
  const isUnsettled = junk.foundGaps || tracks.newInJunk(mailbox.name).length > 0;
  return { sawDeparture: junk.sawDeparture, wantsFullPass: isUnsettled || (junk.sawDeparture && !isFull) };
}

async function dueFolders(mailbox: Mailbox, isFull: boolean): Promise<(folder: StoredFolder) => boolean> {
  if (!isFull) return ({ path }) => path === 'INBOX';
  const uidNext = await mailbox.survey();
  const stale = mailbox.roamersFolder;
  return ({ path, role, nextUid }) => role === 'watched' || path === stale || (uidNext.get(path) ?? 0) > nextUid;
}

/** For clients that move by copying first and removing the original later. */
async function completeRescues(mailbox: Mailbox, stores: Stores, intake: Intake): Promise<void> {
  const { places } = stores;
  const now = Date.now();
  const awaiting = places.awaitingRescue(mailbox.name);
  const byJunk = groupBy(awaiting, ({ identity }) => recall(stores, identity, mailbox.name, now).stillInJunk);
  const copies = byJunk.get(true)?.filter(({ since }) => Math.abs(now - since) > LONGEST_MOVE) ?? [];
  if (copies.length > 0) places.stopAwaiting(copies);
  for (const [folderId, waiting] of groupBy(byJunk.get(false) ?? [], (place) => place.folderId)) {
    const folder = mailbox.folders('watched', 'ordinary', 'archive').find(({ id }) => id === folderId);
    if (folder) {
      const isDone = await mailbox
        .listNow(folder, uidsOf(waiting))
        .then((present) =>
          intake.takeInAgain(
            folder,
            present.filter(({ flags }) => !isDeleted(flags)),
          ),
        )
        .then(() => true, ifRefused(false));
      if (!isDone) continue;
    }
    places.stopAwaiting(waiting);
  }
}
