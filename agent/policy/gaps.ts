import { MINUTE } from '../../shared/time.ts';
import { type Flags, junkMark } from './flags.ts';

// Mail that the provider junks and the person rescues between two looks seems a fresh delivery. Its only trace is a
// gap in Junk's UIDs, which is also left by mail that was deleted unseen, and by a server that skips numbers.

/** More gaps than this mean that Junk was emptied. */
const MOST_UNSEEN_RESCUES = 5;
/** After so many looks in a row with gaps, they are the server's habit. */
const HABIT = 3;

export interface Gaps {
  /** How many of Junk's UIDs were never seen, since the other folders were last looked at. */
  gaps: number;
  /** For how many looks in a row Junk has not grown without a gap. */
  looksWithGaps: number;
}

/** After a look at which Junk had given out `issued` more UIDs, of which `seen` are accounted for. */
export function countGaps({ gaps, looksWithGaps }: Gaps, issued: number, seen: number): Gaps {
  if (issued <= 0) return { gaps, looksWithGaps };
  const unseen = Math.max(0, issued - seen);
  return { gaps: gaps + unseen, looksWithGaps: unseen > 0 ? looksWithGaps + 1 : 0 };
}

export interface Backlogged {
  uid: number;
  date: number;
  flags: Flags;
  /** Its score, if it would be moved. */
  spamValue: number | null;
}

/**
 * The spam in a backlog that could have made the gaps: what shows a sign of a rescue and, up to one message a gap, what
 * is likeliest to be good. A server may put `$NotJunk` on any delivery, so that sign does not account for a gap. `held`
 * were picked from earlier batches of the same backlog.
 */
export function possibleRescues(backlog: Backlogged[], { gaps, looksWithGaps }: Gaps, held = 0): Set<number> {
  if (gaps === 0) return new Set();
  const wasFiledLate = ({ uid, date }: Backlogged): boolean =>
    backlog.some((other) => other.uid < uid && other.date > date + MINUTE);
  const spam = backlog.filter(({ spamValue }) => spamValue !== null);
  const picked = new Set(spam.filter(wasFiledLate).map(({ uid }) => uid));
  if (gaps <= MOST_UNSEEN_RESCUES && looksWithGaps <= HABIT) {
    for (const { uid } of spam.sort((a, b) => (a.spamValue ?? 0) - (b.spamValue ?? 0))) {
      if (held + picked.size < gaps) picked.add(uid);
    }
  }
  for (const { uid, flags } of spam) if (junkMark(flags) === 'not-junk') picked.add(uid);
  return picked;
}
