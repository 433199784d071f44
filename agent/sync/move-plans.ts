import { JuncoError } from '../../shared/errors.ts';
import type { Scored } from '../../shared/replies.ts';
import type { Move, MovePlan } from '../store/moves.ts';
import type { StoredFolder } from '../store/places.ts';
import type { Stores } from '../store/stores.ts';
import type { Mailbox } from './mailbox.ts';

export function planMove(
  { moves, places }: Pick<Stores, 'moves' | 'places'>,
  target: StoredFolder,
  plan: Omit<MovePlan, 'targetId' | 'targetFrom' | 'side'>,
): Move {
  const side = target.role === 'junk' ? 'junk' : 'kept';
  // A twin that was moved a moment ago must not pass for this message's copy.
  const twin = places.of(plan.identity, target.account).find(({ folderId }) => folderId === target.id);
  const targetFrom = Math.max(target.nextUid, (twin?.uid ?? 0) + 1);
  return moves.plan(target.account, { ...plan, side, targetId: target.id, targetFrom });
}

export function requireJunk({ junk, obstacle, name }: Mailbox): StoredFolder {
  if (obstacle || !junk) throw new JuncoError(obstacle ?? `${name} has no Junk folder.`);
  return junk;
}

/** With a `batch`, the move is part of a scan that the person asked for. */
export function planSpamMove(
  mailbox: Mailbox,
  stores: Pick<Stores, 'moves' | 'places'>,
  folder: StoredFolder,
  uid: number,
  scored: Scored,
  batch?: string,
): Move {
  const junk = requireJunk(mailbox);
  const { identity, sender, subject, score, reasons } = scored;
  const isBlocked = scored.blockedBy !== undefined;
  const asSpam = batch ? 'It scored as spam in a scan.' : 'It scored as spam.';
  const why = isBlocked ? 'Its sender is blocked.' : asSpam;
  const where = { account: mailbox.name, from: folder.path, to: junk.path };
  const entry = { kind: 'move', identity, sender, subject, score, reasons, why, batch, ...where } as const;
  return planMove(stores, junk, {
    folderId: folder.id,
    uid,
    identity,
    by: 'junco',
    automatic: !batch,
    isBlocked,
    entry,
  });
}
