import { basename, dirname, join } from 'node:path';
import { type Entry as ZipEntry, openPromise } from 'yauzl';
import { contentsOf, type Tree } from './tree.ts';

/** A zip file as a folder of the same name. Its files are unpacked as they are read. */
export async function openZip(path: string): Promise<Tree & { close(): void }> {
  const zip = await openPromise(path, { autoClose: false });
  const root = join(path, '.');
  const files = new Map<string, ZipEntry>();
  const folders = new Map<string, Set<string>>([[root, new Set()]]);
  const enter = (inside: string): void => {
    const parent = dirname(inside);
    if (!folders.has(parent)) enter(parent);
    folders.set(parent, (folders.get(parent) ?? new Set<string>()).add(basename(inside)));
  };
  try {
    // The library refuses names that lead out of the archive.
    for await (const entry of zip.eachEntry()) {
      const inside = join(root, entry.fileName, '.');
      if (inside === root) continue;
      if (!entry.fileName.endsWith('/')) files.set(inside, entry);
      enter(inside);
    }
  } catch (error) {
    zip.close();
    throw error;
  }
  return {
    list: (folder) =>
      [...(folders.get(join(folder, '.')) ?? [])].map((name) => ({ name, isFolder: !files.has(join(folder, name)) })),
    has: (inside) => files.has(join(inside)) || folders.has(join(inside)),
    realPath: (inside) => inside,
    open: async (inside) => contentsOf(await zip.openReadStreamPromise(files.get(inside)!)),
    close: () => zip.close(),
  };
}
