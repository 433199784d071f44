import { groupBy } from '../collections.ts';
import { ifRefused } from '../imap/failure.ts';
import { complete, fetchIdentities, listNewest } from '../imap/fetch.ts';
import { uidsOf } from '../imap/uid-set.ts';
import { RENUMBERED_DEPTH } from '../policy/folders.ts';
import { stateAfterRenumbering } from '../policy/recovery.ts';
import type { Mailbox } from './mailbox.ts';
import { forEachRoute, type MoveStores, resolveMoves } from './moves.ts';

/** Finishes or drops each pending move that is due. Returns how many gaps in their targets they explain. */
export async function recoverMoves(mailbox: Mailbox, stores: MoveStores): Promise<number> {
  await findRenumberedOriginals(mailbox, stores);
  mailbox.warn('move', null);
  let untraced = 0;
  await forEachRoute(mailbox, stores, mailbox.turns.takeDue(stores.moves.pending(mailbox.name)), async (route) => {
    untraced += await resolveMoves(mailbox, stores, route, true);
  });
  return untraced;
}

/** Finds the originals of pending moves again, by identity, in a folder that was renumbered meanwhile. */
async function findRenumberedOriginals(mailbox: Mailbox, { ledger, places, moves: store }: MoveStores): Promise<void> {
  const orphans = store.pending(mailbox.name).filter(({ folderId }) => !places.folder(folderId));
  const byPath = groupBy(orphans, ({ entry }) => entry?.from);
  for (const folder of mailbox.folders('watched', 'ordinary', 'archive', 'junk')) {
    const moves = byPath.get(folder.path);
    if (!moves) continue;
    const connection = await mailbox.connectionTo(folder);
    const newest = await listNewest(connection, folder, RENUMBERED_DEPTH).then(complete).catch(ifRefused(null));
    // Such moves are given up, and their mail stays where it is.
    if (!newest) continue;
    const uids = uidsOf(newest);
    const found = groupBy([...(await fetchIdentities(connection, folder, uids))], ([, identity]) => identity);
    ledger.transaction(() => {
      for (const { id: _id, state, ...plan } of moves) {
        const originals = found.get(plan.identity) ?? [];
        const uid = originals[0]?.[0];
        const next = stateAfterRenumbering(state, originals.length, connection.supports('MOVE'));
        if (uid && next) store.plan(mailbox.name, { ...plan, folderId: folder.id, uid }, next);
      }
    });
  }
}
