import { availableParallelism } from 'node:os';
import { setImmediate } from 'node:timers/promises';
import type { Piscina } from 'piscina';
import { builtFile } from '../built-file.ts';
import { chunks } from '../collections.ts';
import { tuneForFlow } from '../v8.ts';
import { LIMITS } from './limits.ts';
import type { ReadOptions } from './read-message.ts';
import type { Batch, Reading } from './read-worker.ts';

/** For less mail in one flow, starting a worker takes longer than it saves. */
const SHARED_FLOW_BYTES = 3_000_000;
/** Even an empty message takes as long to read as this much text. */
const BYTES_PER_MESSAGE = 6000;
/** So many are read here whatever flows, so that a delivery does not queue behind a large batch. */
const FEW = 10;
const CHUNK = 50;
/** So that a worker has work at hand while this thread scores a whole batch. */
const CHUNKS_PER_WORKER = 40;
const MOST_WORKERS = 3;
/** Little outlives a message, so an eighth of the usual is as fast. */
const YOUNG_HEAP_MEGABYTES = 6;
const IDLE_MILLISECONDS = 5000;

type Workers = Piscina<Batch, Reading[]>;

/**
 * Reads batches of messages, in worker threads while much mail flows. This thread then reads none of it: it has the
 * scoring to do, and compiling the reader a second time would cost it as much as reading thousands of messages.
 */
export class ReaderPool {
  readonly #workerCount = Math.min(availableParallelism() - 1, MOST_WORKERS);
  #workers: Promise<Workers> | undefined;
  /** Of the batches that have followed each other closely. */
  #flow = { bytes: 0, lastAt: 0 };

  /** One result for each message, in order. Where nobody waits, `unhurried` saves a worker's 45 MB. */
  async read(
    raws: Uint8Array[],
    { unhurried, ...options }: ReadOptions & { unhurried?: boolean } = {},
  ): Promise<Reading[]> {
    if (raws.length <= FEW) return readHere({ ...options, raws });
    if (this.#noteFlow(raws) < SHARED_FLOW_BYTES) return readHere({ ...options, raws });
    tuneForFlow();
    if (this.#workerCount === 0 || unhurried) return readHere({ ...options, raws });
    const batches = chunks(raws, CHUNK).map((some) => ({ ...options, raws: some }));
    const workers = await (this.#workers ??= startWorkers(this.#workerCount));
    // A worker that ends, as when the pool is closed, leaves its mail to this thread.
    return (
      await Promise.all(batches.map((batch) => readInWorker(workers, batch).catch(() => readHere(batch))))
    ).flat();
  }

  async close(): Promise<void> {
    const workers = this.#workers;
    this.#workers = undefined;
    await (await workers)?.destroy();
  }

  #noteFlow(raws: Uint8Array[]): number {
    const now = performance.now();
    const earlier = now - this.#flow.lastAt > IDLE_MILLISECONDS ? 0 : this.#flow.bytes;
    const bytes = raws.reduce(
      (sum, raw) => sum + BYTES_PER_MESSAGE + Math.min(raw.length, LIMITS.messageBytes),
      earlier,
    );
    this.#flow = { bytes, lastAt: now };
    return bytes;
  }
}

async function startWorkers(count: number): Promise<Workers> {
  const { Piscina } = await import('piscina');
  return new Piscina({
    filename: builtFile('read-worker.js'),
    minThreads: 0,
    maxThreads: count,
    concurrentTasksPerWorker: CHUNKS_PER_WORKER,
    idleTimeout: IDLE_MILLISECONDS,
    resourceLimits: { maxYoungGenerationSizeMb: YOUNG_HEAP_MEGABYTES },
  });
}

async function readInWorker(workers: Workers, chunk: Batch): Promise<Reading[]> {
  // Copied, since posting a view would send the whole buffer behind it.
  const raws = chunk.raws.map((raw) => new Uint8Array(raw.subarray(0, LIMITS.messageBytes)));
  return workers.run({ ...chunk, raws }, { transferList: raws.map(({ buffer }) => buffer) });
}

async function readHere({ raws, ...options }: Batch): Promise<Reading[]> {
  const { readBatch } = await import('./read-worker.ts');
  const readings: Reading[] = [];
  for (const some of chunks(raws, FEW)) {
    // Lets timers and sockets through.
    await setImmediate();
    readings.push(...(await readBatch({ ...options, raws: some })));
  }
  return readings;
}
