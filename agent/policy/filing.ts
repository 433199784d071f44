import type { FolderPath } from '../mail/files/folders.ts';
import type { Marks } from '../mail/files/marks.ts';
import { junkMark, RESCUED_KEYWORD } from './flags.ts';
import { isJunkName, isSetAsideName, roleByName, suggestsJunk } from './folder-names.ts';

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
      label === 'Chat' ? 'draft' : filingByNames(label.split('/'), label.includes('/')),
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

export function filingOf({ names, isNested }: FolderPath, marks: Marks): Filing {
  // Takeout's one file is "All mail Including Spam and Trash", and a whole export may be called "my spam and ham".
  const telling = names.filter((name, at) => isRoleName(name) || (!marks.labels && (at > 0 || names.length === 1)));
  const byFolder = filingByNames(telling, isNested || telling.at(-1) !== names.at(-1));
  const filing = strongest([byFolder, ...filingByMarks(marks)]);
  // Calling a message good does not make it received mail.
  return filing === 'rescued' && ['draft', 'sent', 'trash'].includes(byFolder) ? byFolder : filing;
}

export const isMarkedAsSpam = (filing: Filing): boolean => filing === 'junk' || filing === 'suspect';
