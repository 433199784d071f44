import { Model, type ModelOptions } from '../classify/model.ts';
import { readStarter } from '../store/starter.ts';
import { Ledger } from '../store/ledger.ts';
import { Lessons } from '../store/lessons.ts';
import { encodeSnapshot } from '../store/snapshot.ts';
import { collectGarbage } from '../v8.ts';

/** With fewer, memory is not worth the time of a collection. */
export const MANY_LESSONS = 5000;

export interface BuildJob {
  ledgerPath: string;
  options: ModelOptions;
}

/** A snapshot of a model of the lessons as they stand, made through a database connection of its own. */
export function buildModel({ ledgerPath, options }: BuildJob): Uint8Array {
  const ledger = Ledger.open(ledgerPath, { readOnly: true });
  try {
    const lessons = new Lessons(ledger);
    return ledger.transaction(() => {
      const all = lessons.unread();
      const model = Model.build(all, options, readStarter(options));
      // The tables that it has outgrown make room for the copy.
      if (all.length > MANY_LESSONS) collectGarbage();
      return encodeSnapshot(ledger.state('ledgerId'), lessons.revision, model);
    }, 'DEFERRED');
  } finally {
    ledger.close();
  }
}
