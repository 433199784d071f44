import { readFileSync, rmSync } from 'node:fs';
import { Readable } from 'node:stream';
import { writeFile } from 'atomically';
import type { Model } from '../classify/model.ts';
import { writeAtomically } from './atomic-file.ts';

const FORMAT = 1;
const HEADER_NUMBERS = 4;
const HEADER_BYTES = HEADER_NUMBERS * Float64Array.BYTES_PER_ELEMENT;

export interface Snapshot {
  ledgerId: number;
  /** The revision of the lessons that the model was built from. */
  revision: number;
  model: Uint8Array;
}

export function encodeSnapshot(ledgerId: number, revision: number, model: Pick<Model, 'save'>): Uint8Array {
  const { buffer } = model.save(HEADER_BYTES);
  new Float64Array(buffer, 0, HEADER_NUMBERS).set([FORMAT, ledgerId, revision, ledgerId + revision]);
  return new Uint8Array(buffer);
}

/** The model is a view into `bytes`. */
export function decodeSnapshot(bytes: Uint8Array): Snapshot | null {
  const [format, ledgerId = 0, revision = 0, check] = new Float64Array(bytes.buffer, bytes.byteOffset, HEADER_NUMBERS);
  if (format !== FORMAT || check !== ledgerId + revision) return null;
  return { ledgerId, revision, model: bytes.subarray(HEADER_BYTES) };
}

/** A snapshot is only a cache, so one that cannot be read is as good as none. */
export function readSnapshot(path: string): Snapshot | null {
  try {
    return decodeSnapshot(readFileSync(path));
  } catch {
    return null;
  }
}

/** Mail is filtered meanwhile. Only a failure is tried again on this thread, which also names its cause. */
export async function writeInBackground(path: string, bytes: Uint8Array): Promise<void> {
  // Given as a stream, since `atomically` does not notice when a single write falls short.
  await writeFile(path, Readable.from([bytes]), { mode: 0o600 }).catch(() => writeAtomically(path, bytes));
}

export function deleteSnapshot(path: string): void {
  rmSync(path, { force: true });
}
