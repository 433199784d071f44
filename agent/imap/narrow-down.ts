import { chunks } from '../collections.ts';
import { Refusal } from './failure.ts';

export interface Narrowed<Row> {
  rows: Row[];
  /** In order. */
  refused: number[];
  /** The last one that left a message out. */
  refusal: Refusal | null;
}

/**
 * One bad message makes a server refuse a whole FETCH, so each group of UIDs that is refused is asked for again in
 * halves. Large groups go first, and after `mostRefusals` none is split any more.
 */
export async function narrowDown<Row>(
  groups: number[][],
  ask: (uids: number[]) => Promise<Row[]>,
  mostRefusals = Infinity,
): Promise<Narrowed<Row>> {
  const result: Narrowed<Row> = { rows: [], refused: [], refusal: null };
  const waiting = [...groups];
  let refusals = 0;
  for (const uids of waiting) {
    try {
      result.rows.push(...(await ask(uids)));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (uids.length > 1 && ++refusals <= mostRefusals) waiting.push(...chunks(uids, Math.ceil(uids.length / 2)));
      else {
        result.refused.push(...uids);
        result.refusal = error;
      }
    }
  }
  result.refused.sort((a, b) => a - b);
  return result;
}
