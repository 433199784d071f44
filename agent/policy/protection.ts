import { isExplicit, UNSURE_KEYWORD } from '../../shared/verdict.ts';
import { type Flags, foreignClaims, isDeleted, isRead, isValued, RESCUED_KEYWORD } from './flags.ts';
import type { Memory } from './track.ts';

/** Each reason for which spam stays where it is, the strongest first, as it completes "It stays because ...". */
export const PROTECTIONS = {
  rescued: 'you rescued it',
  'taught-ham': 'you said it is not spam',
  deleted: 'it is marked as deleted',
  valued: 'you answered or flagged it',
  'seen-before': 'it is not new',
  backdated: 'it is old mail',
  'other-agent': 'Junco on another computer is dealing with it',
  'maybe-rescued': 'you may have rescued it unseen',
  read: 'it has been read',
} as const;
export type Protection = keyof typeof PROTECTIONS;

export interface Candidate {
  flags: Flags;
  seenBefore?: boolean;
  backdated?: boolean;
  maybeRescued?: boolean;
}

/** How the agent stands towards one account. */
export interface Stance {
  /** False in watch mode, and where no move is safe. */
  mayChange: boolean;
  moveRead: boolean;
  ownClaim: string;
  /** The agent on another computer has been doing the filtering. */
  standingBy: boolean;
}

/** The one reason, if any, for which a message is not moved to Junk. A scan is asked for, so it takes old mail too. */
export function protectionOf(
  { flags, seenBefore, backdated, maybeRescued }: Candidate,
  { track, rescued, lesson }: Pick<Memory, 'track' | 'rescued' | 'lesson'>,
  { moveRead, ownClaim, standingBy }: Stance,
  mover: 'agent' | 'scan',
): Protection | null {
  if (rescued || flags.has(RESCUED_KEYWORD) || (mover === 'scan' && track?.side === 'junk')) return 'rescued';
  if (lesson?.label === 'ham' && (mover === 'agent' || isExplicit(lesson.origin))) return 'taught-ham';
  if (isDeleted(flags)) return 'deleted';
  if (isValued(flags)) return 'valued';
  if (mover === 'agent' && seenBefore) return 'seen-before';
  if (mover === 'agent' && backdated) return 'backdated';
  if (foreignClaims(flags, ownClaim).length > 0) return 'other-agent';
  if (mover === 'scan') return null;
  if (standingBy && flags.has(UNSURE_KEYWORD)) return 'other-agent';
  if (maybeRescued) return 'maybe-rescued';
  return isRead(flags) && !moveRead ? 'read' : null;
}

/** Spam that stays without the person having spoken for it is theirs to review. */
export function needsReview(protection: Protection | null): boolean {
  return protection === null || ['backdated', 'other-agent', 'maybe-rescued', 'read'].includes(protection);
}

/** So many spam in a row, each read before Junco saw it, are the sign of a client that marks all mail read. */
export const READ_SPAM_WARNING = 5;
