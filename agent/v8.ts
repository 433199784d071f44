import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

let isTuned = false;
let collect: (() => void) | undefined;

/** V8 collects when its own heap fills, so an idle agent would keep a discarded model's tables for hours. */
export function collectGarbage(): void {
  setFlagsFromString('--expose-gc');
  collect ??= runInNewContext('gc') as () => void;
  collect();
}

/** Call only once much mail flows: Node's own modules load more slowly after any flag has changed. */
export function tuneForFlow(): void {
  if (isTuned) return;
  isTuned = true;
  // The usual inlining takes more time to compile than it saves.
  setFlagsFromString('--max-inlined-bytecode-size-cumulative=200');
  // Otherwise the heap grows to several times what is in use between two collections.
  setFlagsFromString('--heap-growing-percent=20');
}
