import type { Verdict } from '../../shared/verdict.ts';
import type { Actor, Track } from './track.ts';

const JUNKED_BY: Record<Actor, string> = {
  junco: 'Junco moved it to Junk.',
  server: 'It was in Junk before Junco saw it: your provider, a rule or you put it there.',
  filter: "Another filter, such as your mail client's, moved it to Junk.",
  someone: 'It was moved to Junk unread, by you or your provider, and not by Junco.',
  person: 'You moved it to Junk.',
};

const LEFT_AS: Record<Verdict, string> = {
  ham: 'Junco did not take it for spam, and left it in place.',
  unsure: 'Junco was unsure about it, and left it in place.',
  spam: 'Junco took it for spam but left it in place, as it does with mail that is old, read, answered or flagged, and in watch mode.',
};

/** How a message came to be on its side, as far as the record shows. */
export function describeFate(track: (Track & { verdict: Verdict | null }) | null, rescued: boolean): string {
  if (!track) return 'Junco does not follow this message in any mailbox, and has only its history.';
  if (track.side === 'junk') return JUNKED_BY[track.placedBy];
  if (rescued) return 'You took it out of Junk or said that it is not spam, so Junco will not move it again.';
  if (track.placedBy !== 'server') return 'It was moved out of Junk.';
  return track.verdict ? LEFT_AS[track.verdict] : 'Junco did not score it on arrival, and left it in place.';
}
