import { JuncoError } from '../../shared/errors.ts';
import { isExplicit } from '../../shared/verdict.ts';
import type { Message, Owner } from '../mail/document.ts';
import { personalise } from '../mail/personalise.ts';
import { type Act, effectOnSender, precedence, taughtLetter } from '../policy/lesson.ts';
import { isStub } from '../policy/stubs.ts';
import { isForged } from '../policy/whitelist.ts';
import type { HistoryDraft, HistoryRecord } from '../store/history.ts';
import { packDocument } from '../store/lessons.ts';
import type { Stores } from '../store/stores.ts';
import { affectBlocks } from './junked-senders.ts';

type TeachingStores = Pick<Stores, 'lessons' | 'history' | 'senders' | 'tracks' | 'ledger'>;

export interface Teaching extends Act {
  account: string | null;
  date: number;
  why: string;
  batch?: string;
  /** The lessons of an import share its one history entry. */
  importId?: number;
  /** See `typedListing`. */
  isSenderListed?: boolean;
}

export function about({ identity, envelope }: Message): Pick<HistoryDraft, 'identity' | 'sender' | 'subject'> {
  return { identity, sender: envelope.sender ?? '', subject: envelope.subject };
}

/** For mail whose arrival the server has not dated. */
export const dateOf = ({ envelope }: Message): number => Math.min(envelope.date ?? Infinity, Date.now());

/** Gives a message its label, unless it has one that outranks this. Says whether it did. */
export function teach(stores: TeachingStores, message: Message, owner: Owner, teaching: Teaching): boolean {
  const { lessons, history, senders, tracks } = stores;
  const { identity, envelope } = message;
  const { label, origin, account, date, why, batch, confirms } = teaching;
  if (isStub(envelope) && !isExplicit(origin)) return false;
  const before = lessons.find(identity);
  const affectSender = (historyId: number | null): void => {
    const { sender } = envelope;
    if (sender === null) return;
    const effect = effectOnSender(teaching, {
      forged: isForged(envelope, owner),
      isLearned: () => senders.entryFor(sender)?.suppressed === false,
    });
    if (effect) senders.record(sender, effect, historyId);
  };
  const outcome = precedence(teaching, before ?? null, tracks.isMarked(identity, 'undone'));
  if (outcome === 'sender-only') affectSender(before?.historyId ?? null);
  if (outcome !== 'teach') return false;
  const replaced = before ? { label: before.label, origin: before.origin, historyId: before.historyId } : null;
  const entry: HistoryDraft = {
    kind: 'lesson',
    ...about(message),
    account,
    label,
    origin,
    why,
    batch,
    replaced,
    confirms,
  };
  const historyId = origin === 'training' ? null : (teaching.importId ?? history.add(entry, Date.now()));
  const letter = taughtLetter(message, teaching);
  // Under another label a report may stand for its original instead of itself, so the old lesson is put aside for undo.
  const isOtherLetter = before && taughtLetter(message, before).document !== letter.document;
  if (isOtherLetter && historyId !== null) lessons.withdraw(identity, historyId);
  lessons.put({
    identity,
    label,
    origin,
    historyId,
    sender: envelope.sender,
    // A relabelled message keeps the rest of its lesson, so that an undo restores the model exactly.
    account: before ? before.account : account,
    date: before?.date ?? date,
    document: before && !isOtherLetter ? before.document : packDocument(personalise(letter, owner)),
  });
  affectSender(historyId);
  const remark = historyId !== null && affectBlocks(senders.blocks, message, owner, teaching, historyId);
  if (remark) stores.ledger.run('UPDATE history SET why = ? WHERE id = ?', `${why} ${remark}`, historyId);
  return true;
}

export function teachAsTold(
  stores: TeachingStores,
  message: Message,
  owner: Owner,
  told: Pick<Teaching, 'label' | 'account' | 'batch'>,
): boolean {
  const why = 'You said so with "junco learn".';
  return teach(stores, message, owner, { ...told, origin: 'command', date: dateOf(message), why });
}

/** Takes a lesson back without the person's having asked for just that, so history says so and undo restores it. */
export function withdrawLesson(
  { lessons, history }: Pick<Stores, 'lessons' | 'history'>,
  identity: string,
  { account, sender, subject, batch, why }: Omit<HistoryDraft, 'kind'>,
): void {
  lessons.withdraw(
    identity,
    history.add({ kind: 'lesson', identity, account, sender, subject, batch, why }, Date.now()),
  );
}

/** Puts back the label, the whitelist and the blocks as they were before the lesson. */
export function undoLesson({ lessons, history, senders, tracks }: TeachingStores, entry: HistoryRecord): void {
  const lesson = lessons.find(entry.identity ?? '');
  if (lesson && lesson.historyId !== entry.id) {
    throw new JuncoError(`A later lesson replaced lesson ${entry.id}, so undo that one first.`);
  }
  if (entry.label === null || lessons.hasWithdrawn(entry.id)) lessons.reinstate(entry.id);
  else if (lesson && entry.replaced) lessons.put({ ...lesson, ...entry.replaced });
  else if (lesson) {
    lessons.remove(lesson.identity);
    tracks.mark(lesson.identity, 'undone');
  }
  senders.undo(entry.id);
  history.markUndone(entry.id, Date.now());
}
