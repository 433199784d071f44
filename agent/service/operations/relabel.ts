import { randomUUID } from 'node:crypto';
import { JuncoError } from '../../../shared/errors.ts';
import type { Label } from '../../../shared/verdict.ts';
import { type LessonRow, toLesson } from '../../store/lessons.ts';
import type { Context } from '../context.ts';
import { identityInFull } from './messages.ts';
import type { Operation } from './operation.ts';

function lessonCalled(id: string, context: Context): LessonRow {
  const lesson = context.lessons.find(identityInFull(id, context));
  if (!lesson) throw new JuncoError(`No lesson has the id ${id}; the report of "junco eval --mine" shows the ids.`);
  return lesson;
}

function correct(lesson: LessonRow, label: Label, batch: string, { history, lessons }: Context): void {
  const { identity, account, sender } = lesson;
  const replaced = { label: lesson.label, origin: lesson.origin, historyId: lesson.historyId };
  const message = { identity, account, sender: sender ?? '', subject: toLesson(lesson).document.subject };
  const why = 'You said so with "junco learn".';
  const historyId = history.add(
    { kind: 'lesson', ...message, label, origin: 'command', why, batch, replaced },
    Date.now(),
  );
  lessons.put({ ...lesson, label, origin: 'command', historyId });
}

/** Works on the stored lesson, since its message may have left the server long ago. */
export const relabel: Operation<'relabel'> = ({ label, ids }, context) => {
  const chosen = new Map(ids.map((id) => lessonCalled(id, context)).map((lesson) => [lesson.identity, lesson]));
  const wrong = [...chosen.values()].filter((lesson) => lesson.label !== label);
  const batch = randomUUID();
  context.ledger.transaction(() => wrong.forEach((lesson) => correct(lesson, label, batch, context)));
  context.keeper.notice();
  return { learned: wrong.length, known: chosen.size - wrong.length, unreadable: [] };
};
