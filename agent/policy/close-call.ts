import type { Doubt } from '../../shared/verdict.ts';
import type { Calibration } from '../classify/calibration.ts';

type Scale = Pick<Calibration, 'threshold' | 'typicalSpam'>;

/** Junco's own move is a close call if it scored nearer the threshold than typical spam. */
export const closeCallsEnd = ({ threshold, typicalSpam }: Scale): number =>
  (threshold + Math.max(typicalSpam, 2 * threshold)) / 2;

/**
 * A move on the good side of neutral went by the person's own word, as a block or a near copy. Every doubt that is not
 * about a move needs an answer.
 */
export function isCloseCall({ doubt, value }: { doubt: Doubt | 'learned'; value: number }, scale: Scale): boolean {
  return doubt !== 'moved' || (value > 0 && value < closeCallsEnd(scale));
}
