import type { Label, Origin } from '../../shared/verdict.ts';

/** `archive` is Gmail's All Mail, where every delivery shows up as well. `ignored` folders teach nothing. */
export type Role = 'watched' | 'ordinary' | 'archive' | 'junk' | 'sent' | 'ignored';

/**
 * Who put a message where it is. `server` stands for delivery, by the provider's filter or not, and `junco` for the
 * agent on any computer. `someone` moved it unread: probably the person, but a provider does that too.
 */
export type Actor = 'server' | 'junco' | 'filter' | 'someone' | 'person';

/** Where a message stands in one account. */
export interface Track {
  /** The last side that it arrived on. Disappearing, to Trash or altogether, does not change it. */
  side: 'kept' | 'junk';
  /** When it arrived on that side. */
  since: number;
  firstSeen: number;
  placedBy: Actor;
  /** The account whose Junk holds it, when it was carried over from another one. */
  junkAccount: string | null;
  /** Seen anywhere but in a folder that shows all mail. */
  delivered: boolean;
  /** It had a junk keyword when it came to the kept side, so that keyword is no sign of another filter. */
  staleKeyword: boolean;
  /** No implicit lesson can come of it any more. */
  settled: boolean;
  /** The other folders have not been listed since it came to Junk, so a copy found there may be the older one. */
  newInJunk: boolean;
}

export interface LastDrag {
  historyId: number;
  at: number;
  label: Label;
  previousLabel: Label | null;
}

export interface GivenLabel {
  label: Label;
  origin: Origin;
}

/** All that is remembered of a message when it arrives somewhere. */
export interface Memory {
  track: Track | null;
  rescued: boolean;
  lesson: GivenLabel | null;
  /** Set while a drag is what decides the label. */
  lastDrag: LastDrag | null;
  /** The lesson that came with the mail client's last move of it, if that has been undone since. */
  undone: { label: Label; at: number } | null;
  /** Junco has recorded a move of it that is not yet confirmed. */
  movePending: boolean;
  stillInJunk: boolean;
}

export function newTrack(side: Track['side'], now: number): Track {
  return {
    side,
    since: now,
    firstSeen: now,
    placedBy: 'server',
    junkAccount: null,
    delivered: true,
    staleKeyword: false,
    settled: false,
    newInJunk: false,
  };
}

export function crossed(track: Track | null, side: Track['side'], placedBy: Actor, now: number): Track {
  return {
    ...newTrack(side, now),
    firstSeen: track?.firstSeen ?? now,
    placedBy,
    settled: true,
    newInJunk: side === 'junk',
  };
}
