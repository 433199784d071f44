import { JuncoError } from '../../shared/errors.ts';
import type { Unreadable } from '../../shared/replies.ts';
import { BATCH_LIMIT, type RawMessage } from '../../shared/requests.ts';
import { readSources, type Source } from '../mail/files/sources.ts';
import { fail } from './output.ts';

/** A running agent takes in a request in one go, and no mail moves meanwhile. */
const BATCH_BYTES = 1 << 20;
/** So that some batches are read while another is scored, stored or waits for its attachments. */
const MOST_IN_FLIGHT = 6;

/** The messages, and the files that should have held some. A missing path is reported, and the others are still read. */
export async function* messagesIn(paths: string[]): AsyncGenerator<Source | Unreadable> {
  for (const path of paths) {
    try {
      for await (const found of readSources(path)) {
        if ('raw' in found) yield found;
        else if (found.matters) yield { source: found.source, error: found.error };
      }
    } catch (error) {
      if (!(error instanceof JuncoError)) throw error;
      fail(error.message);
    }
  }
}

type Item = Pick<Source, 'source' | 'raw'> | Unreadable;

async function* batchesOf(items: AsyncIterable<Item> | Iterable<Item>): AsyncGenerator<RawMessage[] | Unreadable> {
  let batch: RawMessage[] = [];
  let bytes = 0;
  for await (const item of items) {
    // A large message travels alone, since it may fill a request.
    const isFull = 'error' in item || batch.length === BATCH_LIMIT || bytes + item.raw.length > BATCH_BYTES;
    if (isFull && batch.length > 0) {
      yield batch;
      batch = [];
      bytes = 0;
    }
    if ('error' in item) yield item;
    else {
      batch.push({ source: item.source, raw: item.raw as Uint8Array<ArrayBuffer> });
      bytes += item.raw.length;
    }
  }
  if (batch.length > 0) yield batch;
}

/** Sends the messages in batches, several at once, and gives the replies in order among the unreadable files. */
export async function* sendInBatches<Reply>(
  items: AsyncIterable<Item> | Iterable<Item>,
  send: (messages: RawMessage[]) => Promise<Reply>,
): AsyncGenerator<Reply | Unreadable> {
  const inFlight: Promise<Reply | Unreadable>[] = [];
  try {
    for await (const batch of batchesOf(items)) {
      if (inFlight.length === MOST_IN_FLIGHT) yield await inFlight.shift()!;
      const reply = 'error' in batch ? Promise.resolve(batch) : send(batch);
      // Its failure is thrown where it is awaited, and is not unhandled until then.
      reply.catch(() => {});
      inFlight.push(reply);
    }
    while (inFlight.length > 0) yield await inFlight.shift()!;
  } finally {
    await Promise.allSettled(inFlight);
  }
}
