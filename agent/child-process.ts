import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { constants, setPriority } from 'node:os';
import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { JuncoError, messageOf } from '../shared/errors.ts';
import { builtFile } from './built-file.ts';

// Long work runs in a process of its own, since what a thread had used would stay in the agent's memory. The job is
// JSON on standard input. The answer is its length in four bytes, and then the bytes.

/** Fills one buffer as the chunks come, since joining them at the end would hold up mail. */
async function receive(output: Readable): Promise<Uint8Array | undefined> {
  let bytes: Uint8Array | undefined;
  let filled = 0;
  for await (let chunk of output as AsyncIterable<Buffer>) {
    if (!bytes) {
      bytes = new Uint8Array(chunk.readUInt32LE());
      chunk = chunk.subarray(Uint32Array.BYTES_PER_ELEMENT);
    }
    bytes.set(chunk, filled);
    filled += chunk.length;
  }
  return bytes;
}

/** `ifCutShort` is the error for a process that ends without giving a reason. */
export async function runInChildProcess(
  worker: string,
  job: object,
  { stop, ifCutShort }: { stop?: AbortSignal; ifCutShort: string },
): Promise<Uint8Array> {
  const child = spawn(process.execPath, [builtFile(worker)], { windowsHide: true });
  child.stdin.on('error', () => {}).end(JSON.stringify(job));
  const kill = (): boolean => child.kill('SIGKILL');
  stop?.addEventListener('abort', kill);
  const [[code], bytes, complaint] = await Promise.all([
    once(child, 'close'),
    receive(child.stdout),
    text(child.stderr),
  ]).finally(() => stop?.removeEventListener('abort', kill));
  if (code === 0 && bytes) return bytes;
  throw new JuncoError(complaint.trim() || ifCutShort);
}

/** The other side of `runInChildProcess`. */
export async function answerParent(work: (job: never) => Uint8Array): Promise<void> {
  process.stdout.on('error', () => process.exit(1));
  try {
    setPriority(constants.priority.PRIORITY_BELOW_NORMAL);
  } catch {
    // It is refused to a process whose priority is lower already.
  }
  try {
    const bytes = work(JSON.parse(await text(process.stdin)) as never);
    const length = Buffer.alloc(Uint32Array.BYTES_PER_ELEMENT);
    length.writeUInt32LE(bytes.length);
    process.stdout.write(length);
    process.stdout.write(bytes);
  } catch (error) {
    process.stderr.write(messageOf(error));
    process.exitCode = 1;
  }
}
