import { Model, type ModelOptions } from '../classify/model.ts';
import { readStarter } from '../store/starter.ts';
import { Ledger } from '../store/ledger.ts';
import { Lessons, toLesson } from '../store/lessons.ts';
import type { Snapshot } from '../store/snapshot.ts';

export interface BuildJob {
  ledgerPath: string;
  options: ModelOptions;
}

/** Trains a model on the lessons as they stand, through a database connection of its own. */
export function buildModel({ ledgerPath, options }: BuildJob): Snapshot {
  const ledger = Ledger.open(ledgerPath, { readOnly: true });
  try {
    const lessons = new Lessons(ledger);
    const [revision, rows] = ledger.transaction(() => [lessons.revision, lessons.after(0)] as const, 'DEFERRED');
    const model = Model.build(rows.map(toLesson), options, readStarter(options));
    return { ledgerId: ledger.state('ledgerId'), revision, model: model.save() };
  } finally {
    ledger.close();
  }
}
