import { readFileSync } from 'node:fs';
import { dirname, isAbsolute, join } from 'node:path';
import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import { JuncoError, messageOf } from '../../shared/errors.ts';
import type { Label } from '../../shared/verdict.ts';
import { chunks, spreadEvenly } from '../collections.ts';
import type { Document, Owner } from '../mail/document.ts';
import { personalise } from '../mail/personalise.ts';
import type { ReadOptions } from '../mail/read-message.ts';
import { ReaderPool } from '../mail/reader-pool.ts';
import { readMessageFile } from '../mail/files/tree.ts';
import { codeOf } from '../store/json-file.ts';
import { isGenSpam, labelOfGenSpam, readGenSpam } from './genspam.ts';

export interface Example {
  label: Label;
  source: string;
  document: Document;
  /** Why the message could not be read. Its document is then empty, and the agent would leave it in place. */
  unreadable?: string;
}

interface Entry {
  label: Label;
  source: string;
  read(): Uint8Array;
}

const READ_AT_ONCE = 4000;
const STRANGER: Owner = { ownAddresses: new Set(), hasSent: () => false };
const EMPTY: Document = { subject: '', body: '', headers: [], links: [], structure: [], signals: [] };

function readText(path: string): string {
  try {
    // Windows PowerShell redirects output as UTF-16.
    return legacyHookDecode(readFileSync(path));
  } catch (error) {
    throw new JuncoError(
      `Cannot read the index ${path} (${codeOf(error) ?? messageOf(error)}); name a file of "ham PATH" and "spam PATH" lines.`,
    );
  }
}

function readIndex(indexPath: string): Entry[] {
  const entries = readText(indexPath)
    .split(/\r\n?|\n/)
    .flatMap((text, at): Entry[] => {
      if (!text.trim()) return [];
      const [, label, path] = /^(ham|spam)\s+(.+)$/is.exec(text.trim()) ?? [];
      if (!label || !path) throw new JuncoError(`Line ${at + 1} of ${indexPath} must be "ham PATH" or "spam PATH".`);
      const source = isAbsolute(path) ? path : join(dirname(indexPath), path);
      return [{ label: label.toLowerCase() as Label, source, read: () => readEntry(source, at + 1, indexPath) }];
    });
  if (entries.length === 0)
    throw new JuncoError(`The index ${indexPath} names no messages; give it "ham PATH" and "spam PATH" lines.`);
  return entries;
}

function readEntry(source: string, line: number, indexPath: string): Uint8Array {
  try {
    return readMessageFile(source);
  } catch (error) {
    throw new JuncoError(`Line ${line} of ${indexPath}: ${messageOf(error)}`);
  }
}

function readGenSpamFile(path: string): Entry[] {
  const label = labelOfGenSpam(path);
  return readGenSpam(readText(path), path).map((raw, at) => ({ label, source: `${path}#${at + 1}`, read: () => raw }));
}

/** GenSpam files hold one class each, so those that are given together are one stream. */
export function groupStreams(paths: string[]): (string | string[])[] {
  const genSpam = paths.filter(isGenSpam);
  return [...paths.filter((path) => !isGenSpam(path)), ...(genSpam.length > 0 ? [genSpam] : [])];
}

/** Reads an index in the format of the TREC spam track, whose paths are relative to it, or a list of GenSpam files. */
export async function readStream(source: string | string[], options?: ReadOptions): Promise<Example[]> {
  const examples: Example[] = [];
  const pool = new ReaderPool();
  try {
    const all = typeof source === 'string' ? readIndex(source) : spreadEvenly(source.map(readGenSpamFile));
    for (const entries of chunks(all, READ_AT_ONCE)) {
      const readings = await pool.read(
        entries.map((entry) => entry.read()),
        options,
      );
      for (const [at, reading] of readings.entries()) {
        const { label, source } = entries[at]!;
        examples.push(
          'error' in reading
            ? { label, source, document: EMPTY, unreadable: reading.error }
            : { label, source, document: personalise(reading, STRANGER) },
        );
      }
    }
  } finally {
    await pool.close();
  }
  return examples;
}
