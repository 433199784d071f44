import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { JuncoError } from '../../shared/errors.ts';
import { builtFile } from '../built-file.ts';
import type { BuildJob } from './build-model.ts';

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

/** Builds a snapshot in a process of its own. What a thread had used would stay in the agent's memory. */
export async function buildInChildProcess(job: BuildJob, stop: AbortSignal): Promise<Uint8Array> {
  const child = spawn(process.execPath, [builtFile('build-worker.js'), JSON.stringify(job)], {
    stdio: ['ignore', 'pipe', 'pipe'],
    windowsHide: true,
  });
  const kill = (): boolean => child.kill('SIGKILL');
  stop.addEventListener('abort', kill);
  const [[code], bytes, complaint] = await Promise.all([
    once(child, 'close'),
    receive(child.stdout),
    text(child.stderr),
  ]).finally(() => stop.removeEventListener('abort', kill));
  if (code === 0 && bytes) return bytes;
  throw new JuncoError(
    complaint.trim() || 'Junco stopped before the model was rebuilt; it will finish at its next start.',
  );
}
