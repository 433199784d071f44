import { DAY, WEEK } from '../../shared/time.ts';
import type { Label, Verdict } from '../../shared/verdict.ts';
import { type Flags, isDeleted, isRead, isValued } from './flags.ts';
import type { Track } from './track.ts';
import type { Standing } from './whitelist.ts';

/** How long mail that scored against its side is watched for a sign from the person. */
const PATIENCE = 30 * DAY;

export interface Resting {
  track: Pick<Track, 'side' | 'since' | 'placedBy'>;
  flags: Flags;
  /** Null if it has not been scored. In Junk, `ham` means that it looks legitimate. */
  verdict: Verdict | null;
  sender: Standing;
}

/** What an unlabelled message teaches by lying where it is. */
export function decideImplicit({ track, flags, verdict, sender }: Resting, now: number): Label | 'wait' | 'nothing' {
  const age = now - track.since;
  const forSign = age < PATIENCE ? 'wait' : 'nothing';
  if (isDeleted(flags)) return 'nothing';
  if (track.side === 'junk') {
    if (track.placedBy === 'junco' || sender === 'whitelisted') return 'nothing';
    if ((verdict === 'ham' || sender === 'known' || track.placedBy === 'filter') && !isRead(flags)) return forSign;
    return age < WEEK ? 'wait' : 'spam';
  }
  if (isValued(flags)) return 'ham';
  if (verdict === 'spam' || (verdict === 'unsure' && !isRead(flags))) return forSign;
  return age < WEEK ? 'wait' : 'ham';
}
