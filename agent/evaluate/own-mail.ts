import { existsSync } from 'node:fs';
import { shortId } from '../../shared/history.ts';
import { JuncoError } from '../../shared/errors.ts';
import { replayOrder } from '../classify/replay.ts';
import { Ledger } from '../store/ledger.ts';
import { type LessonRow, Lessons, toLesson } from '../store/lessons.ts';
import type { Trial } from './runs.ts';

function readRows(ledgerPath: string): LessonRow[] {
  if (!existsSync(ledgerPath)) return [];
  const ledger = Ledger.open(ledgerPath, { readOnly: true });
  try {
    return new Lessons(ledger).after(0);
  } finally {
    ledger.close();
  }
}

/** The person's lessons, each class in date order and spread evenly over the whole. */
export function readOwnMail(ledgerPath: string): Trial[] {
  const rows = readRows(ledgerPath);
  if (rows.length === 0)
    throw new JuncoError('Junco has learned nothing yet; add an account or run "junco learn" first.');
  const senders = new Map(rows.map(({ identity, sender }) => [identity, sender]));
  return replayOrder(rows.map(toLesson)).map((lesson) => ({
    source: senders.get(lesson.identity) ?? '(no sender)',
    id: shortId(lesson.identity),
    lesson,
  }));
}
