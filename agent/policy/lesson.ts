import { DAY, MINUTE } from '../../shared/time.ts';
import { isExplicit, type Label } from '../../shared/verdict.ts';
import type { Letter, Message } from '../mail/document.ts';
import type { Actor, GivenLabel, Memory } from './track.ts';

const UNDO_WINDOW = DAY;
const RETURN_WINDOW = 10 * MINUTE;

/** What gives a message its label. */
export interface Act extends GivenLabel {
  /** For a drag. Buttons and commands are the person's for certain. */
  actor?: Actor;
  /** The label agrees with where the message already was, so it corrects no mistake. */
  confirms?: boolean;
}

/** `rescue` whitelists the sender, and `junked` holds back their learned entries. */
export type SenderEffect = 'rescue' | 'junked' | null;

export function effectOnSender(
  { label, origin, actor = 'person', confirms }: Act,
  sender: { forged: boolean; isLearned(): boolean },
): SenderEffect {
  if (sender.forged || !isExplicit(origin) || actor !== 'person') return null;
  // A command is often given a whole archive, which should not fill the list of senders.
  if (origin === 'command') return label === 'spam' && sender.isLearned() ? 'junked' : null;
  if (label === 'spam') return 'junked';
  return confirms ? null : 'rescue';
}

/**
 * The latest explicit act decides. An implicit one only fills a blank, and a blank that an undo has left is filled only
 * by an import. With `sender-only`, a button has said what an unread drag could not: that it was the person.
 */
export function precedence(act: Act, before: GivenLabel | null, undone: boolean): 'teach' | 'sender-only' | 'nothing' {
  if (!isExplicit(act.origin)) return before || (undone && act.origin !== 'import') ? 'nothing' : 'teach';
  const repeats =
    before?.label === act.label &&
    isExplicit(before.origin) &&
    (act.origin === 'command' || before.origin !== 'command');
  if (!repeats) return 'teach';
  return act.origin === 'button' ? 'sender-only' : 'nothing';
}

/** What a lesson keeps of a message. Keeping or rescuing a report speaks for the report, not for the spam in it. */
export function taughtLetter(message: Message, { label, origin }: Pick<GivenLabel, 'label' | 'origin'>): Letter {
  const { wrapping, envelope } = message;
  if (!wrapping || wrapping.kind === 'filter') return message;
  if (label === 'spam' || origin === 'command') return wrapping.original;
  return wrapping.kind === 'report' ? { envelope, document: wrapping.cover } : message;
}

export type DragOutcome = { kind: 'teach'; label: Label; actor: Actor } | { kind: 'undo'; historyId: number };

/** The person's own drag, reversed within a day, was a slip. Reversing anyone else's is a correction. */
export function decideDrag(label: Label, actor: Actor, { lastDrag, track }: Memory, now: number): DragOutcome {
  const reverses = lastDrag && lastDrag.label !== label && now - lastDrag.at < UNDO_WINDOW;
  // An undo must not bring back a label that contradicts this, the latest act.
  if (reverses && track?.placedBy === 'person' && lastDrag.previousLabel !== lastDrag.label) {
    return { kind: 'undo', historyId: lastDrag.historyId };
  }
  return { kind: 'teach', label, actor };
}

/** Undo has the mail client take back a move that it made, which looks like a drag but says nothing of the message. */
export function completesUndo(label: Label, { undone }: Memory, now: number): boolean {
  return undone !== null && undone.label !== label && now - undone.at < RETURN_WINDOW;
}

/** Spam that a scan takes out of a kept folder may have been learned as good mail for lying there. */
export function isContradictedByScan(lesson: GivenLabel | null): boolean {
  return lesson?.label === 'ham' && !isExplicit(lesson.origin);
}
