import type { FolderPath } from '../mail/files/folders.ts';
import type { Marks } from '../mail/files/marks.ts';
import { junkMark, RESCUED_KEYWORD } from './flags.ts';
import { BULK_NAME, isJunkName, isSetAsideName, roleByName, suggestsJunk } from './folder-names.ts';

/**
 * What an export says of a message, the weakest first: of several copies, the one with the strongest filing counts.
 * `suspect` is under a name that suggests spam, or was marked by Thunderbird's filter and left where it was.
 */
export const FILINGS = ['kept', 'draft', 'sent', 'trash', 'suspect', 'junk', 'rescued'] as const;
export type Filing = (typeof FILINGS)[number];

const strongest = (filings: Filing[]): Filing => FILINGS.findLast((filing) => filings.includes(filing)) ?? 'kept';

/** As on a server, Junk and Sent are those at the top: Recipes/Spam is the person's own. */
function filingByNames(names: string[], isNested: boolean): Filing {
  const last = isNested ? undefined : names.at(-1);
  if (last !== undefined && isJunkName(last)) return 'junk';
  if (names.some(suggestsJunk)) return 'suspect';
  if (names.some((name) => roleByName(name) === '\\Trash')) return 'trash';
  if (last !== undefined && roleByName(last) === '\\Sent') return 'sent';
  return names.some(isSetAsideName) ? 'draft' : 'kept';
}

function filingByMarks({ flags, labels, thunderbird }: Marks): Filing[] {
  const isPersons = thunderbird?.origin === 'user';
  const filings: (Filing | false | undefined)[] = [
    ...(labels ?? []).map((label) =>
      label === 'Chat' ? 'draft' : filingByNames(label.split('/'), label.includes('/') || BULK_NAME.test(label)),
    ),
    flags.has('\\Draft') && 'draft',
    (flags.has(RESCUED_KEYWORD) || (isPersons && !thunderbird.isJunk)) && 'rescued',
    junkMark(flags) === 'junk' && thunderbird?.origin !== 'plugin' && 'junk',
    thunderbird?.isJunk && (thunderbird.origin === 'plugin' ? 'suspect' : 'junk'),
  ];
  return filings.flatMap((filing) => filing || []);
}

/** Whether a name is that of a special folder, and does not merely mention one. */
export const isRoleName = (name: string): boolean => roleByName(name) !== null || isJunkName(name);

function filingByFolder({ names, isNested, around }: FolderPath, { labels }: Marks): Filing {
  const own = names.at(-1) ?? '';
  // Takeout's one file is "All mail Including Spam and Trash". Its other products, such as Groups, have no labels.
  if (labels) return isRoleName(own) ? filingByNames([own], isNested) : 'kept';
  // A whole export may be called "my spam and ham", which says nothing about its Inbox.
  const isKnown = isRoleName(own) || /^inbox$/i.test(own);
  const telling = names.filter((name, at) => at > 0 || !isKnown || isRoleName(name));
  return strongest([
    filingByNames(telling, isNested),
    !isKnown && isJunkName(around ?? '') ? 'suspect' : 'kept',
    names.slice(0, -1).includes('Takeout') ? 'draft' : 'kept',
  ]);
}

export function filingOf(folders: FolderPath[], marks: Marks): Filing {
  const byFolder = strongest(folders.map((folder) => filingByFolder(folder, marks)));
  const filing = strongest([byFolder, ...filingByMarks(marks)]);
  // Calling a message good does not make it received mail.
  return filing === 'rescued' && ['draft', 'sent', 'trash'].includes(byFolder) ? byFolder : filing;
}

export const isMarkedAsSpam = (filing: Filing): boolean => filing === 'junk' || filing === 'suspect';
