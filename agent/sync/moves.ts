import { chunks, groupBy } from '../collections.ts';
import { removeOriginals, transfer } from '../imap/change.ts';
import { Refusal } from '../imap/failure.ts';
import { type Summary, UIDS_PER_COMMAND } from '../imap/fetch.ts';
import { uidsOf } from '../imap/uid-set.ts';
import { withdrawLesson } from '../learning/teaching.ts';
import { type Flags, foreignClaims, RESCUED_KEYWORD, staleKeywords } from '../policy/flags.ts';
import { isContradictedByScan } from '../policy/lesson.ts';
import { needsReview, type Protection, protectionOf } from '../policy/protection.ts';
import { explainsGap, recover, type UnfinishedMove } from '../policy/recovery.ts';
import { crossed } from '../policy/track.ts';
import { afterCollision } from '../policy/turns.ts';
import { HISTORY_LIMIT } from '../store/history.ts';
import type { Move } from '../store/moves.ts';
import type { StoredFolder } from '../store/places.ts';
import type { Stores } from '../store/stores.ts';
import type { Mailbox } from './mailbox.ts';
import { findCarriedOff, findCopies } from './move-copies.ts';

export type MoveStores = Omit<Stores, 'deferred' | 'senders'>;

export interface Route {
  source: StoredFolder | undefined;
  target: StoredFolder | undefined;
  moves: Move[];
}

/** Carries out moves that have just been planned. Those that the server refuses stay pending. */
export function sendMoves(mailbox: Mailbox, stores: MoveStores, moves: Move[]): Promise<void> {
  return forEachRoute(mailbox, stores, moves, async ({ source, target, moves: some }) => {
    if (source && target) await send(mailbox, stores, source, target, some);
  });
}

export async function forEachRoute(
  mailbox: Mailbox,
  { places }: Pick<Stores, 'places'>,
  moves: Move[],
  work: (route: Route) => Promise<unknown>,
): Promise<void> {
  const groups = groupBy(moves, ({ folderId, targetId }) => `${folderId} ${targetId}`).values();
  for (const some of [...groups].flatMap((group) => chunks(group, UIDS_PER_COMMAND))) {
    const { folderId, targetId, side } = some[0] as Move;
    const target = side === 'junk' ? mailbox.junk : places.folder(targetId);
    await work({ source: places.folder(folderId), target, moves: some }).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      mailbox.warn('move', `${error.message} The mail stays where it is, and Junco will try again.`);
    });
  }
}

async function send(
  mailbox: Mailbox,
  stores: MoveStores,
  source: StoredFolder,
  target: StoredFolder,
  planned: Move[],
): Promise<void> {
  const { ledger, moves: store } = stores;
  const moves = await prepare(mailbox, stores, source, planned);
  if (moves.length === 0) return;
  const connection = await mailbox.connectionTo(source);
  const { newUids, originalsRemain } = await transfer(connection, source, uidsOf(moves), target).catch((error) => {
    if (error instanceof Refusal) store.setState(moves, 'refused');
    throw error;
  });
  if (!newUids) {
    const untold = moves.map((move): Move => ({ ...move, state: 'refused' }));
    await resolveMoves(mailbox, stores, { source, target, moves: untold }, false);
    return;
  }
  const arrived = moves.filter(({ uid }) => newUids.has(uid));
  if (originalsRemain && arrived.length > 0) {
    store.setState(arrived, 'copied');
    await removeOriginals(connection, source, uidsOf(arrived));
  }
  ledger.transaction(() => {
    for (const move of moves) {
      if (newUids.has(move.uid)) confirm(stores, move, target, newUids.get(move.uid));
      else store.drop(move);
    }
  });
  if (arrived.length > 0) mailbox.log(`moved ${arrived.length} from ${source.path} to ${target.path}`);
}

/**
 * Claims the messages, and then reads their flags once more. Of two agents that claim one message, at least one sees
 * the other's claim. Returns the moves that may go ahead.
 */
async function prepare(mailbox: Mailbox, stores: MoveStores, source: StoredFolder, moves: Move[]): Promise<Move[]> {
  const { ownClaim } = mailbox.stance;
  const isAskedFor = ({ by }: Move): boolean => by === 'person';
  await mailbox.editKeywords(source, uidsOf(moves.filter((move) => !isAskedFor(move))), 'add', [ownClaim]);
  const flagsOf = byUid(await mailbox.listNow(source, uidsOf(moves)));
  const present = moves.flatMap((move) => {
    const flags = flagsOf.get(move.uid);
    return flags ? [{ ...move, flags }] : [];
  });
  const rivals = present.filter(({ automatic }) => automatic).flatMap(({ flags }) => foreignClaims(flags, ownClaim));
  if (rivals.length > 0) {
    await mailbox.editKeywords(source, uidsOf(moves), 'remove', [ownClaim]);
    const { wait, standBy } = afterCollision(ownClaim, rivals, Math.random());
    mailbox.turns.giveWay(stores.moves, moves, wait);
    if (standBy) stores.accounts.update(mailbox.name, { standingBy: true });
    return [];
  }
  const protectionAt = protector(mailbox, stores);
  const going = present.filter((move) => protectionAt(move, move.flags) === null);
  const goingIds = new Set(going.map(({ id }) => id));
  await abandon(
    mailbox,
    stores,
    source,
    moves.filter(({ id }) => !goingIds.has(id)),
    flagsOf,
  );
  const rescues = source.role === 'junk' ? going.filter(isAskedFor) : [];
  await tagRescued(
    mailbox,
    source,
    rescues.map(({ uid, flags }) => ({ uid, stale: staleKeywords(flags) })),
  );
  return going;
}

/** Finds out how far each move got, and does what the policy says. Returns how many gaps in the target they explain. */
export async function resolveMoves(
  mailbox: Mailbox,
  stores: MoveStores,
  { source, target, moves }: Route,
  mayRetry: boolean,
): Promise<number> {
  const { ledger, moves: store, places } = stores;
  if (!target) {
    await abandon(mailbox, stores, source, moves, byUid(source ? await mailbox.listNow(source, uidsOf(moves)) : []));
    return 0;
  }
  const { copies, someLeft } = await findCopies(mailbox, target, moves);
  const originals = byUid(source ? await mailbox.listNow(source, uidsOf(moves)) : []);
  const uncopied = moves.filter(({ uid, identity }) => originals.has(uid) && !copies.has(identity));
  const carriedOff = someLeft && source ? await findCarriedOff(mailbox, source, target, uncopied) : null;
  const protectionAt = protector(mailbox, stores);
  const observe = (move: Move): UnfinishedMove => {
    const original = originals.get(move.uid) ?? null;
    return {
      state: move.state,
      original,
      copy: copies.has(move.identity) ? 'in-target' : (carriedOff?.get(move.identity) ?? null),
      mayHavePassedThrough: someLeft && source !== undefined,
      protection: original && protectionAt(move, original),
      mayRetry,
      isWanted: !move.automatic || mailbox.mayChange,
    };
  };
  const steps = groupBy(moves, (move) => recover(observe(move)));
  const { confirm: done = [], finish = [], retry = [], postpone = [], drop = [] } = Object.fromEntries(steps);
  const confirmAll = (some: Move[]): void =>
    some.forEach((move) => confirm(stores, move, target, copies.get(move.identity)));

  ledger.transaction(() => {
    confirmAll(done);
    store.setState(finish, 'copied');
    store.setState(retry, 'sent');
    store.setState(postpone, 'refused');
    // Once noted, Junco's own copy cannot pass for the person's drag.
    for (const { identity, state } of drop) {
      const uid = copies.get(identity);
      if (uid && state !== 'waiting') places.add({ folderId: target.id, uid, identity });
    }
  });
  await abandon(mailbox, stores, source, drop, originals);
  if (source && finish.length > 0) {
    await removeOriginals(await mailbox.connectionTo(source), source, uidsOf(finish));
    ledger.transaction(() => confirmAll(finish));
  }
  if (source && retry.length > 0) await send(mailbox, stores, source, target, retry);
  return [...done, ...finish].filter((move) => explainsGap(observe(move))).length;
}

const byUid = (summaries: Summary[]): Map<number, Flags> => new Map(summaries.map(({ uid, flags }) => [uid, flags]));

/** Only a move that Junco chose can be stopped by a protection. */
function protector(
  { stance, name }: Mailbox,
  { tracks, lessons }: MoveStores,
): (move: Move, flags: Flags) => Protection | null {
  return ({ identity, by, automatic }, flags) => {
    if (by !== 'junco') return null;
    const lesson = lessons.find(identity) ?? null;
    const memory = { track: tracks.find(identity, name), rescued: tracks.isMarked(identity, 'rescued'), lesson };
    return protectionOf({ flags }, memory, stance, automatic ? 'agent' : 'scan');
  };
}

/** The claim goes before the move's record does, so that a crash cannot leave it behind. */
async function abandon(
  mailbox: Mailbox,
  stores: MoveStores,
  source: StoredFolder | undefined,
  moves: Move[],
  originals: Map<number, Flags>,
): Promise<void> {
  if (moves.length === 0) return;
  const { ownClaim } = mailbox.stance;
  const claimed = moves.filter(({ uid }) => originals.get(uid)?.has(ownClaim));
  if (source) await mailbox.editKeywords(source, uidsOf(claimed), 'remove', [ownClaim]);
  const protectionAt = protector(mailbox, stores);
  stores.ledger.transaction(() => {
    for (const move of moves) {
      const flags = originals.get(move.uid);
      if (flags && move.automatic) noteSpared(stores, move.identity, mailbox.name, protectionAt(move, flags));
      stores.moves.drop(move);
    }
  });
}

export function noteSpared(
  { tracks, accounts }: Pick<Stores, 'tracks' | 'accounts'>,
  identity: string,
  account: string,
  protection: Protection | null,
): void {
  if (needsReview(protection)) tracks.setDoubt(identity, account, 'spared');
  if (protection === 'read') accounts.count(account, 'readSpamInARow');
}

export async function tagRescued(
  mailbox: Mailbox,
  folder: StoredFolder,
  rescued: { uid: number; stale: string[] }[],
): Promise<void> {
  await mailbox.editKeywords(folder, uidsOf(rescued), 'add', [RESCUED_KEYWORD]);
  await mailbox.editKeywords(folder, uidsOf(rescued), 'remove', [...new Set(rescued.flatMap(({ stale }) => stale))]);
}

function confirm(stores: MoveStores, move: Move, target: StoredFolder, newUid: number | undefined): void {
  const { moves, places, tracks, history, accounts, lessons } = stores;
  const { identity, entry, by, automatic } = move;
  const { account } = target;
  const now = Date.now();
  moves.drop(move);
  places.remove(move.folderId, move.uid);
  if (newUid) places.add({ folderId: target.id, uid: newUid, identity });
  tracks.put(identity, account, crossed(tracks.find(identity, account), move.side, by, now));
  if (entry) history.add(entry, now);
  else {
    // An undo, whose command may not live to record that it is done.
    const undone = history
      .about(identity, HISTORY_LIMIT)
      .find((earlier) => earlier.kind === 'move' && earlier.account === account && !earlier.undoneAt);
    if (undone) history.markUndone(undone.id, now);
  }
  if (by !== 'junco') return;
  if (!move.isBlocked) tracks.setDoubt(identity, account, 'moved');
  accounts.count(account, 'moved');
  if (automatic) accounts.update(account, { standingBy: false, readSpamInARow: 0 });
  else if (entry && isContradictedByScan(lessons.find(identity) ?? null)) {
    withdrawLesson(stores, identity, {
      ...entry,
      why: 'It had been learned as good mail, and a scan found it to be spam.',
    });
  }
}
