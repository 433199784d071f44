import { setImmediate, setTimeout as sleep } from 'node:timers/promises';
import { chunks } from '../collections.ts';

// All accounts share one thread. A delivery needs it a dozen times, and would wait for long work at each of them.

/** Bounds what a slow server or a flood of mail can cost the work that gives way. */
const LONGEST_HOLD_MS = 100;
/** About 10 ms of reading or learning. */
const SLICE = 20;

let clearFrom = 0;
let holders = 0;

/** Work that goes `oneByOne` waits while `work` runs. */
export async function asDelivery<Result>(work: () => Promise<Result>): Promise<Result> {
  holders++;
  clearFrom = performance.now() + LONGEST_HOLD_MS;
  try {
    return await work();
  } finally {
    holders--;
  }
}

const isHeld = (): boolean => holders > 0 && performance.now() < clearFrom;

/** Hands out the steps of long work, and if `othersAreWatched` lets deliveries go first between them. */
export async function* oneByOne<Step>(steps: Iterable<Step>, othersAreWatched: boolean): AsyncGenerator<Step> {
  for (const step of steps) {
    if (othersAreWatched) await setImmediate();
    const latest = performance.now() + LONGEST_HOLD_MS;
    while (othersAreWatched && isHeld() && performance.now() < latest) await sleep(2);
    yield step;
  }
}

/** Hands out long work in small parts if `othersAreWatched`, and otherwise whole. */
export function inSlices<Item>(items: Item[], othersAreWatched: boolean): AsyncGenerator<Item[]> {
  return oneByOne(othersAreWatched ? chunks(items, SLICE) : [items], othersAreWatched);
}
