import { JuncoError } from '../../shared/errors.ts';
import { UNSURE_KEYWORD } from '../../shared/verdict.ts';
import { groupBy } from '../collections.ts';
import { uidsOf } from '../imap/uid-set.ts';
import { isDeleted } from '../policy/flags.ts';
import type { HistoryDraft } from '../store/history.ts';
import type { Move } from '../store/moves.ts';
import type { Places } from '../store/places.ts';
import type { Mailbox } from './mailbox.ts';
import { planMove, requireJunk } from './move-plans.ts';
import { type MoveStores, sendMoves } from './moves.ts';

export interface MoveRequest {
  identity: string;
  /** A folder that no longer exists stands for the inbox. */
  to: 'junk' | { path: string | null };
  entry?: HistoryDraft;
}

/** Moves messages into or out of Junk on the person's word. Returns the identities of those that moved. */
export async function moveAsAsked(mailbox: Mailbox, stores: MoveStores, requests: MoveRequest[]): Promise<Set<string>> {
  const { ledger, places, tracks, moves: store } = stores;
  await mailbox.survey();
  const junk = requireJunk(mailbox);
  const ordinary = mailbox.folders('watched', 'ordinary', 'archive');
  const { inbox } = mailbox;
  if (!inbox) throw new JuncoError(`${mailbox.account.host} lists no inbox; try again later.`);
  const candidates = requests.flatMap(({ identity, to, entry }) => {
    const target = to === 'junk' ? junk : (ordinary.find(({ path }) => path === to.path) ?? inbox);
    return places
      .of(identity, mailbox.name)
      .filter(({ role }) => (role === 'junk') !== (to === 'junk'))
      .map((place) => ({ ...place, target, entry }));
  });

  if (candidates.length === 0) return new Set();
  const byFolder = groupBy(candidates, ({ folderId }) => folderId);
  const moved = new Set<string>();
  for (const source of [junk, ...ordinary]) {
    const here = byFolder.get(source.id)?.filter(({ identity }) => !moved.has(identity));
    if (!here?.length) continue;
    const live = (await mailbox.listNow(source, uidsOf(here))).filter(({ flags }) => !isDeleted(flags));
    const liveUids = new Set(uidsOf(live));
    const moves: Move[] = [];
    ledger.transaction(() => {
      for (const { folderId, uid, identity, target, entry: draft } of here) {
        const entry = draft ? { ...draft, from: source.path, to: target.path } : null;
        if (!liveUids.has(uid) || moved.has(identity)) continue;
        if (source === junk) tracks.mark(identity, 'rescued');
        moves.push(planMove(stores, target, { folderId, uid, identity, by: 'person', automatic: false, entry }));
        moved.add(identity);
      }
    });
    await sendMoves(mailbox, stores, moves);
    if (moves.some(({ identity }) => store.isPending(mailbox.name, identity))) {
      throw new JuncoError(
        mailbox.warnings.get('move') ?? 'The server has not confirmed the move; Junco will try again.',
      );
    }
  }
  return moved;
}

/** Takes the unsure tag off messages that the person has now judged. */
export async function untag(mailbox: Mailbox, places: Places, identities: string[]): Promise<void> {
  const tagged = groupBy(
    identities.flatMap((identity) => places.of(identity, mailbox.name)),
    ({ folderId }) => folderId,
  );
  for (const folder of mailbox.folders('watched')) {
    await mailbox.editKeywords(folder, uidsOf(tagged.get(folder.id) ?? []), 'remove', [UNSURE_KEYWORD]);
  }
}
