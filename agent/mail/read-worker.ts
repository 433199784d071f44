import { messageOf } from '../../shared/errors.ts';
import { Queue } from '../../shared/queue.ts';
import type { Message } from './document.ts';
import { type ReadOptions, readMessage } from './read-message.ts';

export type Reading = Message | { error: string };

export interface Batch extends ReadOptions {
  raws: Uint8Array[];
}

/** One unreadable message does not hold up the next. */
export async function readBatch({ raws, ...options }: Batch): Promise<Reading[]> {
  const readings: Reading[] = [];
  for (const raw of raws)
    readings.push(await readMessage(raw, options).catch((error) => ({ error: messageOf(error) })));
  return readings;
}

const turns = new Queue();

/** Side by side, the first batch would be done no sooner than the last. */
export default (batch: Batch): Promise<Reading[]> => turns.run(() => readBatch(batch));
