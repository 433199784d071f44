import { claimsOn, type Flags, foreignClaims, isRead, junkMark } from './flags.ts';
import type { Actor, Memory, Role } from './track.ts';

// IMAP never says who moved a message, so each of these grades the evidence.

export interface JunkArrival {
  flags: Flags;
  /** The server had it well before the last look, so it was not delivered here. */
  backdated: boolean;
  /** Whitelisted, or clearly good by its score. */
  looksLegitimate: boolean;
}

/** Thunderbird's own filter, for one, marks unread mail `Junk` as it moves it. A drag changes no keyword. */
export const looksFiltered = (flags: Flags): boolean => !isRead(flags) && junkMark(flags) === 'junk';

/** Whether a message that is new in Junk was moved there by the agent on another computer. */
export function isOtherAgentsMove(flags: Flags, { rescued }: Pick<Memory, 'rescued'>, ownClaim: string): boolean {
  return !rescued && foreignClaims(flags, ownClaim).length > 0;
}

export function whoJunked(arrival: JunkArrival, memory: Memory, ownClaim: string): Actor {
  const { flags, backdated, looksLegitimate } = arrival;
  const { track, lesson, rescued, movePending } = memory;
  if (movePending || isOtherAgentsMove(flags, memory, ownClaim)) return 'junco';
  if (!track && !backdated) return 'server';
  if (isRead(flags) || (lesson?.origin === 'button' && lesson.label === 'spam')) return 'person';
  return looksFiltered(flags) && !track?.staleKeyword && (looksLegitimate || rescued) ? 'filter' : 'someone';
}

export interface KeptArrival {
  role: Role;
  flags: Flags;
  /** Its folder gets a copy of all mail. */
  inMirror: boolean;
  /** The same message lies in Trash or Sent, so this may be a virtual folder's view of it. */
  setAside: boolean;
}

/**
 * Who put a message from Junk into a kept folder. `rule` made a copy, or the folder only shows mail that lies
 * elsewhere. `undecided` may be the first half of a move that a client makes by copying.
 */
export function whoTookOut(
  { role, flags, inMirror, setAside }: KeptArrival,
  { track, stillInJunk }: Memory,
): 'rule' | 'undecided' | 'junco' | 'person' {
  if (inMirror || setAside) return 'rule';
  const isClaimed = claimsOn(flags).length > 0;
  // A copy that was made on delivery lacks the claim that Junco put on the message afterwards.
  const mayBeFromDelivery = track?.placedBy === 'server' || (track?.placedBy === 'junco' && !isClaimed);
  if (role === 'ordinary' && track?.newInJunk && (stillInJunk || mayBeFromDelivery)) return 'rule';
  if (stillInJunk) return 'undecided';
  // The provider's mail gets a claim only when an agent moves it back for the whitelist's sake.
  return isClaimed && track?.placedBy === 'server' && !track.settled ? 'junco' : 'person';
}
