import type { Doubt } from '../../shared/verdict.ts';
import type { Calibration } from '../classify/calibration.ts';

/**
 * Junco's own move is a close call if it scored nearer the threshold than typical spam. One on the good side of neutral
 * went by the person's own word, as a block or a near copy. Every other doubt needs an answer.
 */
export function isCloseCall(
  { doubt, value }: { doubt: Doubt | 'learned'; value: number },
  { threshold, typicalSpam }: Pick<Calibration, 'threshold' | 'typicalSpam'>,
): boolean {
  return doubt !== 'moved' || (value > 0 && value < (threshold + Math.max(typicalSpam, 2 * threshold)) / 2);
}
