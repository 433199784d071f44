import type { Unreadable } from '../../shared/replies.ts';
import { type FolderPath, folderOf } from '../mail/files/folders.ts';
import { MarkReader } from '../mail/files/marks.ts';
import type { Source } from '../mail/files/sources.ts';
import { LIMITS } from '../mail/limits.ts';
import { type RawMessage, splitMessage } from '../mail/raw-message.ts';
import { type Filing, filingOf, isMarkedAsSpam, isRoleName } from '../policy/filing.ts';

export interface Filed {
  filing: Filing;
  folder: FolderPath;
  split: RawMessage;
}

export function filingReader(placeOf = folderOf): (source: Source) => Promise<Filed> {
  const marks = new MarkReader();
  return async (source) => {
    const split = splitMessage(source.raw, LIMITS.identityBytes);
    const folder = placeOf(source);
    return { filing: filingOf(folder, await marks.of(source, split.headers)), folder, split };
  };
}

/** Whoever names one message, or a folder called "mistaken for spam", knows where it lies. */
function unlessChosen(source: Source): FolderPath {
  const { names, isNested } = folderOf(source);
  if (source.isOneMessage && source.file === source.root) return { names: [], isNested };
  return { names: names.length === 1 ? names.filter(isRoleName) : names, isNested };
}

export async function* withoutSpam(
  items: AsyncIterable<Source | Unreadable>,
  onSpam: () => void,
): AsyncGenerator<Source | Unreadable> {
  const read = filingReader(unlessChosen);
  for await (const item of items) {
    if ('raw' in item && isMarkedAsSpam((await read(item)).filing)) onSpam();
    else yield item;
  }
}
