import { JuncoError } from '../../../shared/errors.ts';
import { isUndoable } from '../../../shared/history.ts';
import type { Replies } from '../../../shared/replies.ts';
import type { Requests } from '../../../shared/requests.ts';
import { groupBy } from '../../collections.ts';
import { type History, type HistoryRecord, toEntry } from '../../store/history.ts';
import { undoImport } from '../../store/imports.ts';
import { undoLesson } from '../../learning/teaching.ts';
import { lookNow } from './look-now.ts';
import type { Operation } from './operation.ts';

function choose({ id, ids, since }: Requests['undo'], history: History): HistoryRecord[] {
  if (ids) {
    const chosen = new Map(ids.flatMap((each) => choose({ id: each }, history)).map((entry) => [entry.id, entry]));
    return [...chosen.values()].sort((a, b) => b.id - a.id);
  }
  if (id === undefined) {
    const entries = since === undefined ? history.lastUndoable() : history.undoableSince(since);
    if (entries.length === 0) throw new JuncoError('There is nothing to undo.');
    return entries;
  }
  const entry = history.find(id);
  if (!entry) throw new JuncoError(`History has no entry ${id}; "junco history" shows the ids.`);
  if (entry.undoneAt) throw new JuncoError(`Entry ${id} has already been undone.`);
  if (!isUndoable(entry.kind)) {
    throw new JuncoError(`Entry ${id} is neither a move nor a lesson; to erase lessons, use "junco forget".`);
  }
  // A button's lesson and its move are one act.
  return entry.batch && entry.identity ? history.undoableWith(entry) : [entry];
}

export const undo: Operation<'undo'> = async (request, context, sessions) => {
  const { history, ledger, keeper } = context;
  // Otherwise the mail client's move, seen after the undo, would teach the lesson again as a drag.
  if (request.clientMoved) await lookNow(sessions);
  const entries = choose(request, history);
  const failed: Replies['undo']['failed'] = [];
  const fail = (some: HistoryRecord[], error: unknown): void => {
    if (!(error instanceof JuncoError)) throw error;
    for (const { id } of some) failed.push({ id, error: error.message });
  };

  ledger.transaction(() => {
    for (const entry of entries.filter(({ kind }) => kind !== 'move')) {
      try {
        if (entry.kind === 'import') undoImport(context, entry.id);
        else undoLesson(context, entry);
      } catch (error) {
        fail([entry], error);
      }
    }
  });
  if (entries.some(({ kind }) => kind === 'import')) await keeper.rebuild();
  keeper.notice();

  for (const [account, moves] of groupBy(
    entries.filter(({ kind }) => kind === 'move'),
    (entry) => entry.account ?? '',
  )) {
    try {
      const { moveAsAsked } = await import('../../sync/requested-moves.ts');
      const session = await sessions.of(account);
      const back = moves.map(({ identity, from, label }) => ({
        identity: identity ?? '',
        to: label === 'ham' ? ('junk' as const) : { path: from },
      }));
      const moved = await session.run((mailbox) => moveAsAsked(mailbox, context, back));
      ledger.transaction(() => {
        for (const { id, identity, to } of moves) {
          // Marked either way, or a bare `undo` would never get past this entry.
          history.markUndone(id, Date.now());
          if (!moved.has(identity ?? '')) failed.push({ id, error: `That message is no longer in ${to}.` });
        }
      });
    } catch (error) {
      fail(moves, error);
    }
  }
  const failedIds = new Set(failed.map(({ id }) => id));
  const undoneAt = Date.now();
  return {
    undone: entries.filter(({ id }) => !failedIds.has(id)).map((entry) => ({ ...toEntry(entry), undoneAt })),
    failed,
  };
};
