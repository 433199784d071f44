import type { HistoryEntry } from '../../shared/replies.ts';
import type { Label } from '../../shared/verdict.ts';
import { call } from '../lib/agent.ts';
import { findIn, type Reference, sideOf } from './references.ts';

// The moves that Thunderbird made along with a lesson. The agent's history lacks them, so Undo finds them here.

const ACTS_REMEMBERED = 50;

type Header = messenger.messages.MessageHeader;

export interface ClientMove {
  identity: string;
  /** The message as it was before. */
  from: Reference;
  /** The id of the folder that it went to, if Thunderbird has shown it there. */
  to?: string;
}

interface Act {
  undoIds: number[];
  moves: ClientMove[];
}

/** For mail that the agent cannot move, such as that in local folders. Gives the folder that it went to. */
export async function moveHere(message: Header, label: Label): Promise<messenger.folders.MailFolder | undefined> {
  if (!message.folder || sideOf(message) === label) return undefined;
  const [target] = await messenger.folders.query({
    accountId: message.folder.accountId,
    specialUse: [label === 'spam' ? 'junk' : 'inbox'],
  });
  if (target?.id) await messenger.messages.move([message.id], target.id);
  return target;
}

const remembered = async (): Promise<Act[]> => (await messenger.storage.local.get({ clientMoves: [] })).clientMoves;

export async function rememberMoves(undoIds: number[], moves: ClientMove[]): Promise<void> {
  if (undoIds.length === 0 || moves.length === 0) return;
  const clientMoves = [{ undoIds, moves }, ...(await remembered())].slice(0, ACTS_REMEMBERED);
  await messenger.storage.local.set({ clientMoves });
}

export async function actsBehind(ids: number[]): Promise<Act[]> {
  const wanted = new Set(ids);
  return (await remembered()).filter(({ undoIds }) => undoIds.some((id) => wanted.has(id)));
}

/** Takes back the moves of the lessons that were undone. Says how many messages it could not move. */
export async function moveBack(acts: Act[], undone: HistoryEntry[]): Promise<number> {
  const identities = new Set(undone.map(({ identity }) => identity));
  const unlisted: ClientMove[] = [];
  for (const move of acts.flatMap(({ moves }) => moves)) {
    const { identity, from, to } = move;
    if (!identities.delete(identity) || !from.folderId) continue;
    const message = to && (await findIn(to, from));
    if (message) await messenger.messages.move([message.id], from.folderId);
    else unlisted.push(move);
  }
  if (unlisted.length === 0) return 0;
  // Thunderbird may not list mail that it moved to an IMAP folder until that folder is opened.
  const moves = unlisted.map(({ identity, from: { side, path } }) => ({ identity, side, path: path.slice(1) }));
  return moves.length - (await call('moveBack', { moves })).length;
}
