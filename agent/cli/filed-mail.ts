import type { Unreadable } from '../../shared/replies.ts';
import { type FolderPath, foldersOf } from '../mail/files/folders.ts';
import { MarkReader } from '../mail/files/marks.ts';
import type { Source } from '../mail/files/sources.ts';
import { LIMITS } from '../mail/limits.ts';
import { type RawMessage, splitMessage } from '../mail/raw-message.ts';
import { type Filing, filingOf, isMarkedAsSpam, isRoleName } from '../policy/filing.ts';

export interface Filed {
  filing: Filing;
  /** The folder's path or, in a Takeout, the first label. */
  place: string;
  split: RawMessage;
}

export function filingReader(
  placesOf: (source: Source) => FolderPath[] = foldersOf,
): (source: Source) => Promise<Filed> {
  const reader = new MarkReader();
  let latest: { file: string; folders: FolderPath[] } | undefined;
  return async (source) => {
    const split = splitMessage(source.raw, LIMITS.identityBytes);
    if (latest?.file !== source.file) latest = { file: source.file, folders: placesOf(source) };
    const { folders } = latest;
    const marks = await reader.of(source, split.headers);
    return { filing: filingOf(folders, marks), place: marks.labels?.[0] ?? folders[0]?.names.join('/') ?? '', split };
  };
}

/** Whoever names just one message, or just a folder called "mistaken for spam", knows where it lies. */
function unlessChosen(source: Source): FolderPath[] {
  if (source.isOneMessage && source.file === source.root) return [];
  return foldersOf(source).map((folder) =>
    folder.names.length === 1 ? { ...folder, names: folder.names.filter(isRoleName) } : folder,
  );
}

/** Several paths are mostly a shell's pattern, which the person has not looked through. */
export async function* withoutSpam(
  items: AsyncIterable<Source | Unreadable>,
  isOnePath: boolean,
  onSpam: () => void,
): AsyncGenerator<Source | Unreadable> {
  const read = filingReader(isOnePath ? unlessChosen : foldersOf);
  for await (const item of items) {
    if ('raw' in item && isMarkedAsSpam((await read(item)).filing)) onSpam();
    else yield item;
  }
}
