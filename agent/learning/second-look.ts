import type { Model } from '../classify/model.ts';
import { legitimateInJunk } from '../policy/training.ts';
import type { Lessons } from '../store/lessons.ts';

/** Takes back the spam lessons that were inferred from Junk and look legitimate to a model without them. */
export function withdrawLegitimate(
  lessons: Lessons,
  model: Model,
  inJunk: string[],
  mayGo: (identity: string) => boolean = () => true,
): { identity: string; value: number }[] {
  if (!model.isReady) return [];
  const valueOf = model.heldOutValues('spam');
  const isInferred = (identity: string): boolean =>
    ['training', 'import'].includes(lessons.labelOf(identity)?.origin ?? '');
  const legitimate = legitimateInJunk(
    inJunk.map((identity) => ({
      identity,
      value: (mayGo(identity) && isInferred(identity) && valueOf(identity)) || 0,
    })),
  );
  for (const { identity } of legitimate) lessons.remove(identity);
  return legitimate;
}
