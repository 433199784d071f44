import { type Flags, isDeleted } from './flags.ts';
import type { Protection } from './protection.ts';

/**
 * `waiting`: not sent, to give another agent its turn. `sent`: the server may have acted. `refused`: it did not.
 * `copied`: only the original's removal remains.
 */
export type MoveState = 'waiting' | 'sent' | 'refused' | 'copied';

/** What is seen of a move whose outcome is not known. */
export interface UnfinishedMove {
  state: MoveState;
  /** Null if it has left its folder. */
  original: Flags | null;
  /** `carried-off` lies in another of the person's folders. `doubtful` may be a view of the original, or a backup. */
  copy: 'in-target' | Sighting | null;
  /** The target's numbering shows that something came and left again. */
  mayHavePassedThrough: boolean;
  protection: Protection | null;
  /** False straight after an attempt. */
  mayRetry: boolean;
  /** False for Junco's own choice once the account is only watched. */
  isWanted: boolean;
}

/** The same message as the original of an unfinished move, in another place that is not the move's target. */
export interface Twin {
  inSourceFolder: boolean;
  /** It does not share its keywords with the original, as a virtual folder's view would. */
  isSeparate: boolean;
  bearsOwnClaim: boolean;
}

export type Sighting = 'carried-off' | 'doubtful';

/** Junco's own copy has the claim that was put on before copying. One that a rule made on delivery has not. */
export function sightingOf({ inSourceFolder, isSeparate, bearsOwnClaim }: Twin): Sighting {
  return inSourceFolder || (isSeparate && bearsOwnClaim) ? 'carried-off' : 'doubtful';
}

/** `finish` removes the original, and is the only step that could lose mail. `drop` leaves all as it is. */
export type Recovery = 'confirm' | 'finish' | 'retry' | 'postpone' | 'drop';

const OVERRULING: (Protection | null)[] = ['rescued', 'taught-ham', 'valued'];

export function recover(move: UnfinishedMove): Recovery {
  const { state, original, copy, protection } = move;
  if (!original) return wentThrough(move) ? 'confirm' : 'drop';
  if (OVERRULING.includes(protection) || copy === 'doubtful') return 'drop';
  if (copy) return state === 'waiting' ? 'drop' : 'finish';
  if (!move.mayRetry) return 'postpone';
  return state === 'copied' || isDeleted(original) || protection || !move.isWanted ? 'drop' : 'retry';
}

/** A message that is in neither place after a move that may have been carried out was rescued or deleted since. */
function wentThrough({ state, copy, mayHavePassedThrough }: UnfinishedMove): boolean {
  if (state === 'waiting') return false;
  return copy === 'in-target' || (mayHavePassedThrough && state !== 'refused');
}

/**
 * Whether a move explains a gap in its target's UIDs. One that is only taken to have gone through, because of that gap,
 * does not: the person may have deleted its original, and rescued another message unseen.
 */
export function explainsGap({ state, copy }: Pick<UnfinishedMove, 'state' | 'copy'>): boolean {
  return copy === 'carried-off' || (copy === null && state === 'copied');
}

/** The state in which a move goes on once its original is found in a renumbered folder, or null if it must not. */
export function stateAfterRenumbering(state: MoveState, originals: number, serverHasMove: boolean): MoveState | null {
  // After a MOVE with no answer, what lies there now may have been rescued.
  if (originals !== 1 || (state === 'sent' && serverHasMove)) return null;
  // As `copied`, it is finished if the copy is there and dropped if not, but never sent again.
  return state === 'sent' ? 'copied' : state;
}
