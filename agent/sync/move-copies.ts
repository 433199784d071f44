import { ifRefused } from '../imap/failure.ts';
import { complete, fetchIdentities, listFrom, nextUidOf, refresh } from '../imap/fetch.ts';
import { uidsOf } from '../imap/uid-set.ts';
import { isDeleted } from '../policy/flags.ts';
import { type Sighting, sightingOf, type Twin } from '../policy/recovery.ts';
import type { Move } from '../store/moves.ts';
import type { StoredFolder } from '../store/places.ts';
import type { Mailbox } from './mailbox.ts';

const PROBE_KEYWORD = 'junco-probe';

// Where the copies of interrupted moves are. An original is removed only on this file's word.

/**
 * The UID in the target of each identity that has arrived there since its move was planned. `someLeft` is false
 * when the target's numbering shows that a missing one never came.
 */
export async function findCopies(
  mailbox: Mailbox,
  target: StoredFolder,
  moves: Move[],
): Promise<{ copies: Map<string, number>; someLeft: boolean }> {
  const earliest = new Map(moves.map((move) => [move.identity, move.targetId === target.id ? move.targetFrom : 1]));
  const from = Math.min(...earliest.values());
  const arrived = await identitiesFrom(mailbox, target, from);
  const copies = new Map<string, number>();
  for (const [uid, identity] of arrived) if (uid >= (earliest.get(identity) ?? Infinity)) copies.set(identity, uid);
  if (moves.every(({ identity, state }) => state === 'refused' || copies.has(identity))) {
    return { copies, someLeft: false };
  }
  const uidNext = (await nextUidOf(await mailbox.roamer(), target).catch(ifRefused(null))) ?? Infinity;
  return { copies, someLeft: uidNext - from > arrived.size };
}

/** Looks in the person's own folders, where a copy lies if they moved it on before its original was removed. */
export async function findCarriedOff(
  mailbox: Mailbox,
  source: StoredFolder,
  target: StoredFolder,
  moves: Move[],
): Promise<Map<string, Sighting>> {
  const originals = new Map(moves.map(({ identity, uid }) => [identity, uid]));
  const sightings = new Map<string, Sighting>();
  // A MOVE leaves no original behind.
  if (moves.length === 0 || (await mailbox.connectionTo(source)).supports('MOVE')) return sightings;
  for (const folder of mailbox.folders('watched', 'ordinary').filter(({ id }) => id !== target.id)) {
    const identities = await identitiesFrom(mailbox, folder, folder.nextUid).catch(ifRefused([]));
    for (const [uid, identity] of identities) {
      const original = originals.get(identity);
      if (!original || sightings.get(identity) === 'carried-off' || (folder.id === source.id && uid <= original))
        continue;
      sightings.set(identity, sightingOf(await examineTwin(mailbox, [source, original], [folder, uid])));
    }
  }
  return sightings;
}

type Address = [folder: StoredFolder, uid: number];

/** Nothing marks a folder as virtual, but its messages share their keywords with those that they show. */
async function examineTwin(mailbox: Mailbox, [source, original]: Address, [folder, uid]: Address): Promise<Twin> {
  await mailbox.editKeywords(source, [original], 'add', [PROBE_KEYWORD]);
  const [tagged] = await mailbox.listNow(source, [original]);
  const [other] = await mailbox.listNow(folder, [uid]);
  await mailbox.editKeywords(source, [original], 'remove', [PROBE_KEYWORD]);
  return {
    inSourceFolder: folder.id === source.id,
    isSeparate: tagged?.flags.has(PROBE_KEYWORD) === true && other?.flags.has(PROBE_KEYWORD) === false,
    bearsOwnClaim: other?.flags.has(mailbox.stance.ownClaim) === true,
  };
}

/** By UID, leaving out mail that is marked deleted. */
async function identitiesFrom(mailbox: Mailbox, folder: StoredFolder, from: number): Promise<Map<number, string>> {
  const connection = await mailbox.connectionTo(folder);
  await refresh(connection, folder);
  const live = complete(await listFrom(connection, folder, from)).filter(({ flags }) => !isDeleted(flags));
  return fetchIdentities(connection, folder, uidsOf(live));
}
