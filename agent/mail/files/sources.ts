import { createReadStream, statSync } from 'node:fs';
import { pipeline, Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { JuncoError, messageOf } from '../../../shared/errors.ts';
import type { Unreadable } from '../../../shared/replies.ts';
import { readEmlx } from './emlx.ts';
import { isGzip, isZip, refusalOf } from './formats.ts';
import { isDelivery } from './maildir.ts';
import { isDeleted, splitMbox, startsMbox, withPlainLines } from './mbox.ts';
import { type Contents, contentsOf, disk, type Tree, withPath } from './tree.ts';
import { filesIn } from './walk.ts';

interface File {
  file: string;
  /** The path that was given. */
  root: string;
  /** Null for a pipe. */
  tree: Tree | null;
}

export interface Source extends File {
  /** The file, with the message's number if it holds several. */
  source: string;
  raw: Uint8Array;
  isOneMessage: boolean;
  /** Those that the file holds outside the message. */
  flags: string[];
}

/** A file that could not be read as mail. */
export interface Skipped extends Unreadable {
  /** It was named, or seems to hold mail. Other files in a folder are not worth a word. */
  matters: boolean;
  /** It was named, or is a mailbox of which only a part could be read. */
  isEssential: boolean;
}

type Found = AsyncGenerator<Source | Skipped>;

const GZIP_CHUNK = 256 * 1024;

const holdsOneMessage = (path: string): boolean => /\.emlx?(?:\.gz)?$/i.test(path) || isDelivery(path);

function skipped({ file, root }: File, error: string, holdsMail: boolean): Skipped {
  return { source: file, error, matters: holdsMail || file === root, isEssential: file === root };
}

async function* readMbox(file: File, contents: Contents): Found {
  const member = (source: string, raw: Buffer): Source => ({ ...file, source, raw, isOneMessage: false, flags: [] });
  // Each message waits for the next, since only then is it known to need a number.
  let held: Buffer | undefined;
  let count = 0;
  for await (const raw of splitMbox(withPlainLines(contents.all(), contents.start))) {
    if (held && !isDeleted(held)) yield member(`${file.file}#${count}`, held);
    held = raw;
    count++;
  }
  if (held && !isDeleted(held)) yield member(count > 1 ? `${file.file}#${count}` : file.file, held);
}

async function* readPlain(file: File, contents: Contents): Found {
  const { file: source, root } = file;
  const { raw, flags } = readEmlx(contents.start) ?? { raw: contents.start, flags: [] };
  const isSingle = holdsOneMessage(source);
  const isMbox = !isSingle && startsMbox(raw);
  const refusal = refusalOf(source, raw, source === root || isSingle || isMbox);
  // In a folder, an empty file is an empty mbox.
  if (refusal && (isSingle || source === root || raw.length > 0))
    yield skipped(file, refusal.error, refusal.holdsMail || isSingle);
  if (refusal || flags.includes('\\Deleted')) return;
  if (isMbox) yield* readMbox(file, contents);
  else yield { ...file, source, raw, flags, isOneMessage: true };
}

async function* readZip({ file, root }: File): Found {
  const zip = await (await import('./zip.ts')).openZip(file);
  try {
    yield* readFolder(zip, file, root, false);
  } finally {
    zip.close();
  }
}

async function* readFile(file: File, open: () => Contents | Promise<Contents>, isOnDisk: boolean): Found {
  let contents: Contents | undefined;
  try {
    contents = await open();
    const { start } = contents;
    const isArchive = file.file === file.root ? !/\.olm$/i.test(file.file) : /\.zip$/i.test(file.file);
    if (isOnDisk && isArchive && isZip(start)) return yield* readZip(file);
    if (isGzip(start)) {
      // Errors reach whoever reads the last stream.
      const unpacked = pipeline(Readable.from(contents.all()), createGunzip({ chunkSize: GZIP_CHUNK }), () => {});
      contents = await contentsOf(unpacked);
    }
    yield* readPlain(file, contents);
  } catch (error) {
    const damaged = `The file is damaged or cut off (${messageOf(error)}); download or export it again.`;
    if (error instanceof JuncoError) yield skipped(file, error.message, true);
    else yield { ...skipped(file, damaged, true), ...(!holdsOneMessage(file.file) && { isEssential: true }) };
  } finally {
    await contents?.close?.();
  }
}

async function* readFolder(tree: Tree, folder: string, root: string, isOnDisk: boolean): Found {
  for (const file of filesIn(tree, folder)) yield* readFile({ file, root, tree }, () => tree.open(file), isOnDisk);
}

async function openPipe(pipe: AsyncIterable<Buffer>): Promise<Contents> {
  const contents = await contentsOf(pipe);
  // The program that writes into a pipe would take an early close for a failure.
  const close = async (): Promise<void> => {
    for await (const _ of contents.all());
  };
  return { ...contents, close };
}

/** The messages in a file, in a folder at any depth, or with `-` on standard input. Throws if there is no such path. */
export function readSources(root: string): Found {
  const kind = root === '-' ? null : withPath(root, () => statSync(root));
  const tree = disk();
  if (kind?.isDirectory()) return readFolder(tree, root, root, true);
  if (kind?.isFile()) return readFile({ file: root, root, tree }, () => tree.open(root), true);
  return readFile(
    { file: root, root, tree: null },
    () => openPipe(kind ? createReadStream(root) : process.stdin),
    false,
  );
}
