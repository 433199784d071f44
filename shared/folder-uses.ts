import type { Account } from './settings.ts';

export const FOLDER_USES = ['good', 'spam', 'neither'] as const;
/** What the mail in a folder counts as. */
export type FolderUse = (typeof FOLDER_USES)[number];

export interface FolderChoice {
  path: string;
  use: FolderUse;
  /** Its use unless the person chooses another. */
  usual: FolderUse;
  /** Why its use cannot be chosen, if so. */
  fixed: 'filtered' | 'junk' | 'sent' | 'trash' | 'special' | null;
}

type Lists = Pick<Account, 'goodFolders' | 'spamFolders' | 'ignoredFolders'>;

export function useOf(lists: Lists, { path, usual, fixed }: Omit<FolderChoice, 'use'>): FolderUse {
  if (fixed) return usual;
  if (lists.ignoredFolders?.includes(path)) return 'neither';
  if (lists.spamFolders?.includes(path)) return 'spam';
  return lists.goodFolders?.includes(path) ? 'good' : usual;
}

export function withUse<Chosen extends Lists>(lists: Chosen, { path, usual }: FolderChoice, use: FolderUse): Chosen {
  const edit = (listed: FolderUse, paths: string[] = []): string[] | undefined => {
    const next = [...paths.filter((other) => other !== path), ...(use === listed && use !== usual ? [path] : [])];
    return next.length > 0 ? next : undefined;
  };
  return {
    ...lists,
    goodFolders: edit('good', lists.goodFolders),
    spamFolders: edit('spam', lists.spamFolders),
    ignoredFolders: edit('neither', lists.ignoredFolders),
  };
}
