import {
  closeSync,
  createReadStream,
  existsSync,
  openSync,
  readdirSync,
  readSync,
  realpathSync,
  type Stats,
  statSync,
} from 'node:fs';
import { join } from 'node:path';
import { JuncoError, messageOf } from '../../../shared/errors.ts';
import { LIMITS } from '../limits.ts';

export interface Contents {
  /** As much as is read of one message. */
  start: Buffer;
  /** Everything, from the first byte. It can be called once. */
  all(): AsyncIterable<Buffer> | Buffer[];
  close?(): Promise<unknown>;
}

export interface Entry {
  name: string;
  isFolder: boolean;
}

/** Folders and files, on a disk or in an archive. */
export interface Tree {
  /** Empty for a folder that has been listed before under another name. */
  list(folder: string): Entry[];
  has(path: string): boolean;
  /** With every link followed. */
  realPath(path: string): string;
  open(path: string): Contents | Promise<Contents>;
}

const scratch = Buffer.allocUnsafeSlow(LIMITS.wholeBytes);

function unreadable(path: string, error: unknown): JuncoError {
  const { code } = error as NodeJS.ErrnoException;
  if (code === 'ENOENT' || code === 'ENOTDIR')
    return new JuncoError(`There is no file or folder ${path}; check the path.`);
  if (code === 'EISDIR') return new JuncoError(`${path} is a folder; name one message in it.`);
  return new JuncoError(`Cannot read ${path} (${code ?? messageOf(error)}); check that you may open it.`);
}

export function withPath<T>(path: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    throw unreadable(path, error);
  }
}

/** As much of one message file as the reader looks at. Synchronous reads are several times faster on small files. */
export function readMessageFile(path: string, limit: number = LIMITS.messageBytes): Buffer {
  return withPath(path, () => {
    const file = openSync(path, 'r');
    try {
      let size = 0;
      let count: number;
      do {
        count = readSync(file, scratch, size, limit - size, null);
        size += count;
      } while (count > 0 && size < limit);
      return Buffer.from(scratch.subarray(0, size));
    } finally {
      closeSync(file);
    }
  });
}

export async function contentsOf(stream: AsyncIterable<Buffer>): Promise<Contents> {
  const chunks = stream[Symbol.asyncIterator]();
  const pieces: Buffer[] = [];
  for (let size = 0; size < LIMITS.wholeBytes; ) {
    const { done, value } = await chunks.next();
    if (done) break;
    pieces.push(value);
    size += value.length;
  }
  const taken = Buffer.concat(pieces.splice(0));
  return {
    start: taken.subarray(0, LIMITS.wholeBytes),
    async *all() {
      yield taken;
      yield* { [Symbol.asyncIterator]: () => chunks };
    },
    close: async () => chunks.return?.(),
  };
}

/** Undefined for a link that leads nowhere, or in a circle. */
const linked = (path: string): Stats | undefined => (existsSync(path) ? statSync(path) : undefined);

export function disk(): Tree {
  const listed = new Set<string>();
  return {
    list: (folder) =>
      withPath(folder, () => {
        const realPath = realpathSync(folder);
        if (listed.has(realPath)) return [];
        listed.add(realPath);
        return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
          const kind = entry.isSymbolicLink() ? linked(join(folder, entry.name)) : entry;
          return kind?.isDirectory() || kind?.isFile() ? { name: entry.name, isFolder: kind.isDirectory() } : [];
        });
      }),
    has: existsSync,
    realPath: (path) => (existsSync(path) ? realpathSync.native(path) : path),
    open(path) {
      const start = readMessageFile(path, LIMITS.wholeBytes);
      const isAll = start.length < LIMITS.wholeBytes;
      return { start, all: () => (isAll ? [start] : createReadStream(path, { highWaterMark: LIMITS.messageBytes })) };
    },
  };
}
