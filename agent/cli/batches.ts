import { setFlagsFromString } from 'node:v8';
import { JuncoError } from '../../shared/errors.ts';
import { BATCH_LIMIT, type RawMessage } from '../../shared/requests.ts';
import { readSources, type Source } from '../mail/files/sources.ts';
import { fail } from './output.ts';

/** A running agent takes in a request in one go, and no mail moves meanwhile. */
const BATCH_BYTES = 1 << 20;
/** So that some batches are read while another is scored, stored or waits for its attachments. */
const MOST_IN_FLIGHT = 6;
/** In a run of a few seconds, V8's usual inlining takes more time to compile than it saves. */
const LESS_INLINING = '--max-inlined-bytecode-size-cumulative=200';

/** Reports the files in a folder that hold mail in a form that cannot be read, and passes over other files. */
export async function* messagesAt(path: string): AsyncGenerator<Source> {
  for await (const found of readSources(path)) {
    if (!('error' in found)) yield found;
    else if (found.holdsMail) fail(found.error);
  }
}

/** A path that cannot be read is reported, and the others are still read. */
export async function* messagesIn(paths: string[]): AsyncGenerator<Source> {
  for (const path of paths) {
    try {
      yield* messagesAt(path);
    } catch (error) {
      if (!(error instanceof JuncoError)) throw error;
      fail(error.message);
    }
  }
}

type Messages = AsyncIterable<Pick<Source, 'source' | 'raw'>> | Iterable<Pick<Source, 'source' | 'raw'>>;

async function* batchesOf(messages: Messages): AsyncGenerator<RawMessage[]> {
  let batch: RawMessage[] = [];
  let bytes = 0;
  for await (const { source, raw } of messages) {
    // A large message travels alone, since it may fill a request.
    if (batch.length === BATCH_LIMIT || (batch.length > 0 && bytes + raw.length > BATCH_BYTES)) {
      yield batch;
      batch = [];
      bytes = 0;
    }
    batch.push({ source, raw: raw as Uint8Array<ArrayBuffer> });
    bytes += raw.length;
  }
  if (batch.length > 0) yield batch;
}

/** Sends the messages in batches, several at once, and gives the replies in order. */
export async function* sendInBatches<Reply>(
  messages: Messages,
  send: (messages: RawMessage[]) => Promise<Reply>,
): AsyncGenerator<Reply> {
  const inFlight: Promise<Reply>[] = [];
  // The first batch goes alone: it may be refused, or have the model built.
  let room = 1;
  try {
    for await (const batch of batchesOf(messages)) {
      if (inFlight.length === room) {
        yield await inFlight.shift()!;
        if (room === 1) setFlagsFromString(LESS_INLINING);
        room = MOST_IN_FLIGHT;
      }
      const reply = send(batch);
      // Its failure is thrown where it is awaited, and is not unhandled until then.
      reply.catch(() => {});
      inFlight.push(reply);
    }
    while (inFlight.length > 0) yield await inFlight.shift()!;
  } finally {
    await Promise.allSettled(inFlight);
  }
}
