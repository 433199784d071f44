import type { HistoryEntry, Replies } from '../../shared/replies.ts';
import type { Label } from '../../shared/verdict.ts';
import { call } from './agent.ts';
import { inThunderbird } from './host.ts';
import { t } from './i18n.ts';
import { clearSpamMarks } from './spam-mark.ts';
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
  /** The agent saw this very move on the server. */
  isOnServer?: boolean;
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

async function actsBehind(ids: number[]): Promise<Act[]> {
  const wanted = new Set(ids);
  return (await remembered()).filter(({ undoIds }) => undoIds.some((id) => wanted.has(id)));
}

/** After a drag, Thunderbird can list a stand-in for the message, or nothing, until the new folder is opened. */
async function moveBackOnServer(some: ClientMove[]): Promise<string[]> {
  const moves = some.map(({ identity, from: { side, path } }) => ({ identity, side, path: path.slice(1) }));
  return moves.length > 0 ? call('moveBack', { moves }) : [];
}

/** Takes back the moves of the lessons that were undone. Says how many messages it could not find. */
async function moveBack(acts: Act[], undone: HistoryEntry[]): Promise<number> {
  const identities = new Set(undone.map(({ identity }) => identity));
  const moves = acts.flatMap((act) => act.moves).filter(({ identity }) => identities.delete(identity));
  const done = new Set(await moveBackOnServer(moves.filter(({ isOnServer }) => isOnServer)));
  let lost = 0;
  for (const { from, to } of moves.filter(({ identity }) => !done.has(identity))) {
    const message = to && (await findIn(to, from));
    if (message && from.side === 'ham') await clearSpamMarks([message.id]);
    if (message && from.folderId) await messenger.messages.move([message.id], from.folderId);
    else lost++;
  }
  return lost;
}

/** Undoes history entries, with the moves that Thunderbird made for them. `problem` says what was left undone. */
export async function undoWithMoves(ids: number[]): Promise<Pick<Replies['undo'], 'undone'> & { problem?: string }> {
  const acts = inThunderbird ? await actsBehind(ids) : [];
  const { undone, failed } = await call('undo', { ids, clientMoved: acts.length > 0 });
  const left = await moveBack(acts, undone);
  return { undone, problem: failed[0]?.error ?? (left > 0 ? t('deedNotMovedBack', left) : undefined) };
}
