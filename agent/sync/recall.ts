import { MINUTE, SECOND } from '../../shared/time.ts';
import type { Memory, Track } from '../policy/track.ts';
import type { HistoryRecord } from '../store/history.ts';
import type { Stores } from '../store/stores.ts';
import type { Tracks } from '../store/tracks.ts';

/** One delivery to two accounts is seen in both within this time. */
export const SAME_DELIVERY = 10 * SECOND;
/** The recorded last look at a folder can be this much earlier than the end of the run that made it. */
const SAME_RUN = 3 * MINUTE;

/** `watchedUntil` is the last moment at which the message is known not to have been in this folder. */
export function recall(
  stores: Pick<Stores, 'tracks' | 'lessons' | 'history' | 'moves' | 'places'>,
  identity: string,
  account: string,
  watchedUntil: number,
): Memory {
  const { tracks, lessons, history, moves, places } = stores;
  const track = trackOf(tracks, identity, account, watchedUntil);
  const lesson = lessons.find(identity);
  const drag = lesson?.origin === 'drag' && lesson.historyId ? history.find(lesson.historyId) : undefined;
  return {
    track,
    rescued: tracks.isMarked(identity, 'rescued'),
    lesson: lesson ? { label: lesson.label, origin: lesson.origin } : null,
    lastDrag:
      lesson && drag
        ? { historyId: drag.id, at: drag.at, label: lesson.label, previousLabel: drag.replaced?.label ?? null }
        : null,
    undone: track && undoneWithMove(history.about(identity, 1)[0], track),
    movePending: moves.isPending(account, identity),
    stillInJunk: track?.side === 'junk' && places.inJunk(identity, track.junkAccount ?? account),
  };
}

/** A move of the agent's own would be the last entry, so a crossing since the lesson was the mail client's. */
function undoneWithMove(last: HistoryRecord | undefined, track: Track): Memory['undone'] {
  if (last?.kind !== 'lesson' || !last.label || !last.undoneAt) return null;
  const hasMoved = last.origin === 'drag' || (last.origin === 'button' && !last.confirms && track.since >= last.at);
  return hasMoved ? { label: last.label, at: last.undoneAt } : null;
}

/** A message that another account had well before it came to this one was carried over, and brings its past along. */
function trackOf(tracks: Tracks, identity: string, account: string, watchedUntil: number): Track | null {
  const all = tracks.of(identity);
  const own = all.find((track) => track.account === account);
  if (own) return own;
  // Mail that the last run junked elsewhere would have been seen here by that run too, had it been delivered to both.
  const junkedBy = Math.min(watchedUntil + SAME_RUN, Date.now());
  const earlier = all.find(
    ({ side, firstSeen }) => firstSeen < (side === 'junk' ? junkedBy : watchedUntil) - SAME_DELIVERY,
  );
  return earlier ? { ...earlier, junkAccount: earlier.side === 'junk' ? earlier.account : null } : null;
}
