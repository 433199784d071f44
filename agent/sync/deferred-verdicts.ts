import { ifRefused } from '../imap/failure.ts';
import { type Assessment, describeScored, Judge, type Knowledge } from '../learning/judge.ts';
import { decideLateVerdict } from '../policy/arrival.ts';
import { taughtLetter } from '../policy/lesson.ts';
import type { Deferral } from '../store/deferred.ts';
import { type Lessons, packDocument } from '../store/lessons.ts';
import type { Stores } from '../store/stores.ts';
import { Actions } from './actions.ts';
import type { Located } from './fetch-mail.ts';
import type { Mailbox } from './mailbox.ts';
import { recall } from './recall.ts';

/** Judges a message whose attachments have now been read. Whatever the person did meanwhile comes first. */
export async function concludeDeferred(
  mailbox: Mailbox,
  stores: Stores,
  knowledge: Knowledge,
  { identity, freshIn, maybeRescued }: Deferral,
  { folder, uid, message }: Located,
): Promise<void> {
  const { name: account } = mailbox;
  const judge = await Judge.of(knowledge);
  const assessment = judge.assess(message, account);
  const [summary] = freshIn === folder.path ? await mailbox.listNow(folder, [uid]).catch(ifRefused([])) : [];
  const memory = recall(stores, identity, account, Date.now());
  const actions = new Actions(mailbox, stores, judge, folder, !mailbox.watcher);
  stores.ledger.transaction(() => {
    stores.deferred.remove(account, identity);
    describeScored(stores.tracks, folder, assessment);
    completeLesson(stores.lessons, assessment);
    actions.record(
      { uid, identity, date: summary?.date ?? 0, assessment, maybeRescued },
      decideLateVerdict(assessment, summary ? { ...summary, maybeRescued } : null, memory, mailbox.stance),
    );
  });
  await actions.carryOut();
  knowledge.keeper.notice();
}

/** A lesson that was taken before the attachments were read gains their text. */
function completeLesson(lessons: Lessons, { message, document }: Assessment): void {
  const lesson = lessons.find(message.identity);
  if (!lesson || !message.attached || taughtLetter(message, lesson) !== message) return;
  const packed = packDocument(document);
  if (Buffer.compare(packed, lesson.document) !== 0) lessons.put({ ...lesson, document: packed });
}
