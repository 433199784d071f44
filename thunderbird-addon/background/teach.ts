import { JuncoError } from '../../shared/errors.ts';
import type { Taught, Unreadable } from '../../shared/replies.ts';
import type { Label } from '../../shared/verdict.ts';
import { call } from '../lib/agent.ts';
import type { Receipt } from '../lib/deeds.ts';
import { t } from '../lib/i18n.ts';
import { requestsOf } from '../lib/mail.ts';
import { type ClientMove, moveHere, placeOf, rememberMoves } from './client-moves.ts';
import { type Reference, sideOf } from './references.ts';

/** A message as it was when the person acted, and as it is now. */
export interface Found {
  was: Reference;
  now: messenger.messages.MessageHeader;
}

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

/** Teaches messages and puts them into or out of Junk. One undo takes back all of it. */
export async function teach(messages: Found[], label: Label): Promise<Receipt> {
  const batch = crypto.randomUUID();
  const byId = new Map(messages.map((message) => [message.now.id, message]));
  // What has been moved since the person acted stays where it is now, but good mail never stays in Junk.
  const mayMove = ({ was, now }: Found): boolean =>
    was.folderId === now.folder?.id || (label === 'ham' && sideOf(now) === 'spam');
  const lessons: (Taught & Found)[] = [];
  const unreadable: Unreadable[] = [];
  const moves: ClientMove[] = [];
  let undoIds: number[] = [];

  async function finishMove(lesson: Taught & Found): Promise<void> {
    const { identity, was, now } = lesson;
    const movedByMarking = was.side !== label && sideOf(now) === label ? now.folder : undefined;
    const target = mayMove(lesson) ? await moveHere(now, label) : movedByMarking;
    if (!target) return;
    lesson.moved = true;
    moves.push({ identity, from: was, to: placeOf(target) });
  }

  try {
    for (const move of [true, false]) {
      const ids = messages.filter((message) => mayMove(message) === move).map(({ now }) => now.id);
      for await (const request of requestsOf(ids)) {
        const reply = await call('teach', { label, messages: request, move, batch });
        unreadable.push(...reply.unreadable);
        undoIds = reply.undoIds;
        for (const taught of reply.taught) {
          const lesson = { ...taught, ...byId.get(Number(taught.source))! };
          lessons.push(lesson);
          if (!lesson.moved) await finishMove(lesson);
        }
      }
    }
  } finally {
    await rememberMoves(undoIds, moves);
  }

  if (lessons.length === 0) throw new JuncoError(unreadable[0]?.error);
  const mean = (key: 'before' | 'after'): number => lessons.reduce((sum, each) => sum + each[key], 0) / lessons.length;
  const referencesOf = (some: Found[]): Reference[] => some.map(({ was }) => was);
  return {
    ...lessonReceipt(label, referencesOf(lessons), referencesOf(lessons.filter(({ moved }) => moved)), undoIds),
    scores: { before: mean('before'), after: mean('after') },
    note: unreadable.length > 0 ? t('panelSkipped', unreadable.length) : undefined,
  };
}
