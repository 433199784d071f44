import { JuncoError } from '../../shared/errors.ts';
import type { Taught, Unreadable } from '../../shared/replies.ts';
import type { Label } from '../../shared/verdict.ts';
import { call } from '../lib/agent.ts';
import type { Receipt } from '../lib/deeds.ts';
import { t } from '../lib/i18n.ts';
import { requestsOf } from '../lib/mail.ts';
import { clearSpamMarks } from '../lib/spam-mark.ts';
import { type ClientMove, moveHere, rememberMoves } from '../lib/client-moves.ts';
import { lessonsOf } from './drags.ts';
import { type Reference, sideOf } from '../lib/references.ts';

/** A message as it was when the person acted, and as it is now. */
export interface Found {
  was: Reference;
  now: messenger.messages.MessageHeader;
}

export const hasMoved = ({ was, now }: Found): boolean => was.folderId !== now.folder?.id;

export function lessonReceipt(label: Label, messages: Reference[], moved: Reference[], undoIds: number[]): Receipt {
  const [only, another] = messages;
  return {
    tone: label,
    title: another
      ? t(`panelLearnedMany_${label}`, messages.length)
      : t(`panel${moved.length > 0 ? 'LearnedAndMoved' : 'Learned'}_${label}`),
    about: another ? t('panelMovedMany', moved.length) : only?.subject,
    undo: undoIds.length > 0 ? { kind: 'history', ids: undoIds } : undefined,
    movedIds: moved.map(({ id }) => id),
  };
}

/** The move that Thunderbird made on marking the message, as it does for Shift+J in Junk. */
function markingMove({ was, now }: Found, label: Label): Omit<ClientMove, 'identity'> | undefined {
  return now.folder && was.side !== label && sideOf(now) === label ? { from: was, to: now.folder.id } : undefined;
}

/**
 * Teaches messages and puts them into or out of Junk. One undo takes back all of it. The `missing` are those that
 * Thunderbird does not list, from whose move the agent may have learned already.
 */
export async function teach(messages: Found[], missing: Reference[], label: Label): Promise<Receipt> {
  if (label === 'ham') await clearSpamMarks(messages.map(({ now }) => now.id));
  const batch = crypto.randomUUID();
  const dragged = [
    ...messages.flatMap((message) => markingMove(message, label) ?? []),
    ...missing.map((from) => ({ from })),
  ];
  const { undoIds, moves } = await lessonsOf({ label, at: Date.now(), messages: dragged });
  const learned = moves.map(({ from }) => from);
  const moved = [...learned];
  const rest = messages.filter(({ was }) => !learned.includes(was));
  const byId = new Map(rest.map((message) => [message.now.id, message]));
  const lessons: Taught[] = [];
  const unreadable: Unreadable[] = [];

  // What has been moved since the person acted stays where it is now, but good mail never stays in Junk.
  const mayMove = (found: Found): boolean => !hasMoved(found) || (label === 'ham' && sideOf(found.now) === 'spam');

  async function moveByClient(found: Found): Promise<Omit<ClientMove, 'identity'> | undefined> {
    if (!mayMove(found)) return markingMove(found, label);
    const target = await moveHere(found.now, label);
    return target && { from: found.was, to: target.id };
  }

  async function finish(lesson: Taught): Promise<void> {
    const found = byId.get(Number(lesson.source))!;
    const move = lesson.moved ? undefined : await moveByClient(found);
    lessons.push(lesson);
    learned.push(found.was);
    if (move) moves.push({ identity: lesson.identity, ...move });
    if (move ?? lesson.moved) moved.push(found.was);
  }

  let batchIds: number[] = [];
  try {
    for (const move of [true, false]) {
      const ids = rest.filter((message) => mayMove(message) === move).map(({ now }) => now.id);
      for await (const request of requestsOf(ids)) {
        const reply = await call('teach', { label, messages: request, move, batch });
        unreadable.push(...reply.unreadable);
        batchIds = reply.undoIds;
        for (const lesson of reply.taught) await finish(lesson);
      }
    }
  } finally {
    undoIds.push(...batchIds);
    await rememberMoves(undoIds, moves);
  }

  if (learned.length === 0) throw new JuncoError(unreadable[0]?.error ?? t('deedGone'));
  const skipped = messages.length + missing.length - learned.length;
  const mean = (key: 'before' | 'after'): number => lessons.reduce((sum, each) => sum + each[key], 0) / lessons.length;
  return {
    ...lessonReceipt(label, learned, moved, undoIds),
    scores: lessons.length > 0 ? { before: mean('before'), after: mean('after') } : undefined,
    note: skipped > 0 ? t('panelSkipped', skipped) : undefined,
  };
}
