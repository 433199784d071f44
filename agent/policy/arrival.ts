import type { Doubt, Label, Verdict } from '../../shared/verdict.ts';
import {
  isOtherAgentsMove,
  type JunkArrival,
  type KeptArrival,
  looksFiltered,
  whoJunked,
  whoTookOut,
} from './actor.ts';
import { isRead, junkMark, staleKeywords } from './flags.ts';
import { completesUndo, type DragOutcome, decideDrag } from './lesson.ts';
import { type Candidate, needsReview, type Protection, protectionOf, type Stance } from './protection.ts';
import { type Actor, crossed, type Memory, newTrack, type Track } from './track.ts';

/** A message that is new in a folder. */
export interface Arrival extends JunkArrival, KeptArrival {
  /** The one that counts. Null if it was not scored. */
  verdict: Verdict | null;
  /** Its verdict has to wait for its attachments. */
  awaitsAttachments: boolean;
  whitelisted: boolean;
  /** Only its UID is new: the folder is being indexed, for the first time or after renumbering. */
  reindexed: boolean;
  /** It may have been rescued between two looks. */
  maybeRescued: boolean;
}

export interface Circumstances extends Stance {
  now: number;
  rescueWhitelisted: boolean;
  /** Junco was connected, and this same pass found that mail had left Junk. */
  junkJustLeft: boolean;
}

export type VerdictAction =
  | { kind: 'move' }
  | { kind: 'tag-unsure' }
  | { kind: 'review'; doubt: Doubt }
  | { kind: 'spare'; protection: Protection | null };

export type Action =
  | VerdictAction
  | DragOutcome
  | { kind: 'track'; track: Track }
  | { kind: 'defer'; fresh: boolean }
  | { kind: 'move-back' }
  | { kind: 'mark-rescued' }
  | { kind: 'tag-rescued'; stale: string[] }
  | { kind: 'await-rescue' }
  | { kind: 'note-copy' }
  | { kind: 'stand-by' }
  | { kind: 'warn-of-rival' };

const when = <Wanted extends Action>(condition: boolean, action: Wanted): Wanted[] => (condition ? [action] : []);

const drag = (label: Label, actor: Actor, memory: Memory, now: number): DragOutcome[] =>
  when(!completesUndo(label, memory, now), decideDrag(label, actor, memory, now));

export function decideArrival(arrival: Arrival, memory: Memory, circumstances: Circumstances): Action[] {
  const { role, awaitsAttachments, reindexed } = arrival;
  const { track } = memory;
  if (role !== 'junk' && track?.side !== 'junk') return deliver(arrival, memory, circumstances);
  let actions: Action[];
  if (role !== 'junk') actions = arriveFromJunk(arrival, memory, circumstances);
  else if (track?.side === 'junk') actions = returnToJunk(arrival, { ...memory, track }, circumstances);
  else actions = arriveInJunk(arrival, memory, circumstances);
  return [...actions, ...when(awaitsAttachments && !reindexed, { kind: 'defer', fresh: false })];
}

function arriveInJunk(arrival: Arrival, memory: Memory, circumstances: Circumstances): Action[] {
  const { now, mayChange, rescueWhitelisted, ownClaim } = circumstances;
  const { flags, looksLegitimate, awaitsAttachments, whitelisted } = arrival;
  if (arrival.reindexed && !memory.movePending) {
    return [{ kind: 'track', track: { ...crossed(memory.track, 'junk', 'server', now), newInJunk: false } }];
  }
  const actor = whoJunked(arrival, memory, ownClaim);
  const track = crossed(memory.track, 'junk', actor, now);
  if (actor === 'person' || actor === 'someone') return [{ kind: 'track', track }, ...drag('spam', actor, memory, now)];
  if (actor === 'junco') {
    return [
      { kind: 'track', track },
      { kind: 'review', doubt: 'moved' },
      ...when(isOtherAgentsMove(flags, memory, ownClaim), { kind: 'stand-by' }),
    ];
  }
  const movesBack = actor === 'server' && mayChange && rescueWhitelisted && whitelisted && !isRead(flags);
  return [
    { kind: 'track', track: { ...track, settled: false } },
    ...when(actor === 'filter' || (looksLegitimate && !awaitsAttachments), { kind: 'review', doubt: 'junked' }),
    ...when(actor === 'filter' && memory.rescued, { kind: 'warn-of-rival' }),
    ...when(movesBack && memory.lesson?.label !== 'spam', { kind: 'move-back' }),
  ];
}

/** It was out and back between two looks. Where it went is unknown, so this may warn but teaches nothing. */
function returnToJunk(
  { flags }: Arrival,
  memory: Memory & { track: Track },
  { junkJustLeft }: Circumstances,
): Action[] {
  const bounced = junkJustLeft && !memory.stillInJunk && !memory.movePending && looksFiltered(flags);
  return [
    { kind: 'track', track: { ...memory.track, junkAccount: null } },
    ...when(bounced, { kind: 'warn-of-rival' }),
  ];
}

function arriveFromJunk(arrival: Arrival, memory: Memory, { now, mayChange }: Circumstances): Action[] {
  if (arrival.reindexed) return [];
  const actor = whoTookOut(arrival, memory);
  if (actor === 'rule') return [{ kind: 'note-copy' }];
  if (actor === 'undecided') return [{ kind: 'await-rescue' }];
  const staleKeyword = !mayChange && junkMark(arrival.flags) === 'junk';
  const track: Action = { kind: 'track', track: { ...crossed(memory.track, 'kept', actor, now), staleKeyword } };
  if (actor === 'junco') return [track];
  return [
    track,
    { kind: 'mark-rescued' },
    ...drag('ham', actor, memory, now),
    ...when(mayChange, { kind: 'tag-rescued', stale: staleKeywords(arrival.flags) }),
  ];
}

function deliver(arrival: Arrival, memory: Memory, circumstances: Circumstances): Action[] {
  const { role, flags, reindexed, backdated, inMirror } = arrival;
  const seenBefore = memory.track?.delivered ?? false;
  const staleKeyword = junkMark(flags) === 'junk';
  const known = memory.track ?? { ...newTrack('kept', circumstances.now), settled: reindexed, staleKeyword };
  const track: Action = {
    kind: 'track',
    track: { ...known, delivered: seenBefore || (role !== 'archive' && !inMirror) },
  };
  // A folder that is indexed anew holds old mail that has had its turn.
  if (role !== 'watched' || (reindexed && (seenBefore || backdated))) return [track];
  if (arrival.awaitsAttachments) return [track, { kind: 'defer', fresh: !seenBefore && !backdated }];
  return [track, ...actOnVerdict(arrival.verdict, { ...arrival, seenBefore }, memory, circumstances)];
}

/** What its verdict does to a message in a watched folder. */
export function actOnVerdict(
  verdict: Verdict | null,
  candidate: Candidate,
  memory: Memory,
  stance: Stance,
): VerdictAction[] {
  if (verdict !== 'spam' && verdict !== 'unsure') return [];
  const protection = protectionOf(candidate, memory, stance, 'agent');
  const isTaggable = stance.mayChange && !stance.standingBy && (protection === null || protection === 'maybe-rescued');
  if (verdict === 'unsure') {
    return [
      ...when(needsReview(protection), { kind: 'review', doubt: 'unsure' }),
      ...when(isTaggable, { kind: 'tag-unsure' }),
    ];
  }
  if (!stance.mayChange) return [];
  return protection ? [{ kind: 'spare', protection }, ...when(isTaggable, { kind: 'tag-unsure' })] : [{ kind: 'move' }];
}

/** For a message whose verdict had to wait. `candidate` is null unless it still lies where it was freshly delivered. */
export function decideLateVerdict(
  { verdict, looksLegitimate }: { verdict: Verdict; looksLegitimate: boolean },
  candidate: Candidate | null,
  memory: Memory,
  stance: Stance,
): VerdictAction[] {
  const { track, movePending } = memory;
  if (track?.side === 'junk') {
    return when(track.placedBy === 'server' && looksLegitimate, { kind: 'review', doubt: 'junked' });
  }
  return candidate && !movePending ? actOnVerdict(verdict, candidate, memory, stance) : [];
}
