import { DAY, WEEK } from '../../shared/time.ts';
import type { Label, Verdict } from '../../shared/verdict.ts';
import { type Flags, isDeleted, isRead, isValued } from './flags.ts';
import type { Track } from './track.ts';

/** How long mail that scored against its side is watched for a sign from the person. */
const PATIENCE = 30 * DAY;

export interface Resting {
  track: Pick<Track, 'side' | 'since' | 'placedBy'>;
  flags: Flags;
  /** Null if it has not been scored. In Junk, `ham` means that it looks legitimate. */
  verdict: Verdict | null;
  /** The sender is whitelisted or has a ham lesson. */
  senderTrusted: boolean;
}

/** What an unlabelled message teaches by lying where it is. */
export function decideImplicit(
  { track, flags, verdict, senderTrusted }: Resting,
  now: number,
): Label | 'wait' | 'nothing' {
  const age = now - track.since;
  const forSign = age < PATIENCE ? 'wait' : 'nothing';
  if (isDeleted(flags)) return 'nothing';
  if (track.side === 'junk') {
    if (track.placedBy === 'junco') return 'nothing';
    if ((verdict === 'ham' || track.placedBy === 'filter') && !isRead(flags)) return forSign;
    if (age < WEEK) return 'wait';
    return senderTrusted ? 'nothing' : 'spam';
  }
  if (isValued(flags)) return 'ham';
  if (verdict === 'spam') return forSign;
  return age < WEEK ? 'wait' : 'ham';
}
