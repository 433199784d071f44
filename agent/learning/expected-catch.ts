import { wouldMove } from '../classify/calibration.ts';
import type { Model } from '../classify/model.ts';
import type { Stores } from '../store/stores.ts';

const TELLING_POINTS = 5;
/** With few spam to try, one or two of them are many points. */
const TELLING_MESSAGES = 4;

/** The percentage of the person's own spam that a model without it would have moved. Null until it moves mail. */
function expectedCatch(model: Model, caution: number): { percent: number; tried: number } | null {
  const calibration = model.calibration(null, caution);
  const { spam } = calibration;
  if (!model.isReady || spam.length === 0) return null;
  const moved = spam.filter((evidence) => wouldMove(evidence, calibration)).length;
  return { percent: Math.round((100 * moved) / spam.length), tried: spam.length };
}

/** Records the expected catch of a model that has just been built, and tells history of a large change. */
export function noteExpectedCatch(
  { ledger, history }: Pick<Stores, 'ledger' | 'history'>,
  model: Model,
  caution: number,
): void {
  const before = ledger.state('expectedCatch');
  const { percent = -1, tried = 0 } = expectedCatch(model, caution) ?? {};
  if (percent === before) return;
  ledger.setState('expectedCatch', percent);
  const change = Math.abs(percent - before);
  if (Math.min(before, percent) < 0 || change < Math.max(TELLING_POINTS, (100 * TELLING_MESSAGES) / tried)) return;
  const advice = percent < before ? ' If your latest lesson was a slip, "junco undo" takes it back.' : '';
  const why = `Junco now expects to catch ${percent} % of your spam instead of ${before} %.${advice}`;
  history.add({ kind: percent < before ? 'warning' : 'training', why }, Date.now());
}
