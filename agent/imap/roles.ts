import type { ListResponse } from 'imapflow';
import { findNamed } from '../../shared/names.ts';
import { type FolderChoice, type FolderUse, useOf } from '../../shared/folder-uses.ts';
import type { Account } from '../../shared/settings.ts';
import { isDeleted } from '../policy/flags.ts';
import { BULK_NAME, isSetAsideName, roleByName } from '../policy/folder-names.ts';
import type { ListedFolder } from '../policy/folders.ts';
import type { Role } from '../policy/track.ts';
import type { Connection } from './connection.ts';
import type { Summary } from './fetch.ts';
import { statusOf } from './folder-status.ts';

type Listing = Pick<ListResponse, 'path' | 'name' | 'delimiter' | 'flags' | 'specialUse'>;

/** Exchange shows these at the top level, and is recognised by having the first two. */
const EXCHANGE_FOLDERS = ['Calendar', 'Contacts', 'Tasks', 'Journal', 'Notes', 'Sync Issues', 'Conversation History'];
const VIRTUAL = ['\\All', '\\Flagged', '\\Important'];

export interface Survey {
  folders: ListedFolder[];
  trash: string | null;
  gmail: boolean;
  /** Folders that the account's settings name and the server does not have. */
  missing: string[];
  choices: FolderChoice[];
  /** The path of a folder as someone typed it. */
  resolve(typed: string): string | undefined;
}

/** Spam folders are read by first training alone, and Gmail's labels through All Mail. */
export const roleFor = (use: FolderUse, hasArchive: boolean): Role =>
  use === 'good' && !hasArchive ? 'ordinary' : 'ignored';

export async function surveyFolders(connection: Connection): Promise<Survey> {
  const gmail = connection.supports('X-GM-EXT-1');
  const { listed, prefix } = await connection.run('list folders', async (client) => {
    const foreign = [client.namespaces?.other, client.namespaces?.shared]
      .flatMap((namespaces) => namespaces || [])
      .map(({ prefix }) => prefix)
      .filter(Boolean);
    const all = await client.list({ statusQuery: { uidNext: true, uidValidity: true } });
    const own = all.filter(
      ({ path, flags }) => !flags.has('\\Noselect') && !foreign.some((other) => path.startsWith(other)),
    );
    return { listed: own, prefix: client.namespace?.prefix ?? '' };
  });
  const { roles, ...assigned } = assignRoles(listed, prefix, connection.account, gmail);
  const folders: ListedFolder[] = [];
  for (const folder of listed) {
    const { path } = folder;
    folders.push({ path, role: roles.get(path) ?? 'ignored', status: await statusOf(connection, folder) });
  }
  return { folders, gmail, ...assigned };
}

/** Whether a message can teach or be filtered: it is not deleted, a draft, or put aside by a Gmail label. */
export function isReceived({ flags, labels }: Summary, { path, role }: Pick<ListedFolder, 'path' | 'role'>): boolean {
  if (isDeleted(flags) || flags.has('\\Draft') || labels.has('\\Draft')) return false;
  // Gmail leaves out the label of the open folder, and labels as sent whatever bears the person's own address.
  if (path === 'INBOX' || labels.has('\\Inbox')) return true;
  if (labels.has('\\Sent')) return false;
  if (role === 'junk' || role === 'watched') return true;
  return ![...labels].some((label) => !label.startsWith('\\') && label.split('/').some(isSetAsideName));
}

/** `prefix` is that of the person's namespace, such as `INBOX.`. */
function assignRoles(
  listed: Listing[],
  prefix: string,
  account: Account,
  gmail: boolean,
): Omit<Survey, 'folders' | 'gmail'> & { roles: Map<string, Role> } {
  const paths = new Set(listed.map(({ path }) => path));
  const find = (typed: string): string | undefined => findNamed([...paths], typed, (path) => path);
  const resolve = (typed: string): string | undefined =>
    paths.has(typed) ? typed : (find(typed) ?? find(prefix + typed));
  // A namesake deeper down, such as Recipes/Spam, is the person's own.
  const topLevel = listed.filter(({ path, name, delimiter }) =>
    [name, prefix + name, `INBOX${delimiter}${name}`].includes(path),
  );
  const choose = (override: string | undefined, flag: string, lastResort?: RegExp): string | null => {
    if (override) return resolve(override) === 'INBOX' ? null : (resolve(override) ?? null);
    const flagged = listed.filter((folder) => folder.flags.has(flag));
    // On Gmail a label of any name is just a label, and only the flagged folder is the real one.
    const candidates = flagged.length > 0 || gmail ? flagged : topLevel;
    const chosen =
      candidates.find((folder) => folder.specialUse === flag) ??
      flagged[0] ??
      candidates.find(({ name }) => roleByName(name) === flag || lastResort?.test(name));
    return chosen?.path ?? null;
  };
  const junk = choose(account.junkFolder, '\\Junk', BULK_NAME);
  const sent = choose(account.sentFolder, '\\Sent');
  const trash = choose(account.trashFolder, '\\Trash');
  const watched = new Set(['INBOX', ...(account.watchFolders ?? []).map(resolve)]);
  const exchange = EXCHANGE_FOLDERS.slice(0, 2).every((path) => paths.has(path));

  const isSetAside = (folder: Listing): boolean =>
    [junk, sent, trash].includes(folder.path) ||
    [...VIRTUAL, '\\Junk', '\\Sent', '\\Trash', '\\Drafts'].some((flag) => folder.flags.has(flag)) ||
    isSetAsideName(folder.name) ||
    (exchange && EXCHANGE_FOLDERS.includes(folder.path));
  const setAside = listed.filter(isSetAside);
  const hasArchive = gmail && listed.some((folder) => folder.flags.has('\\All'));

  const standing = ({ path, flags }: Listing): Pick<FolderChoice, 'usual' | 'fixed'> & { role?: Role } => {
    if (path === junk) return { role: 'junk', usual: 'spam', fixed: 'junk' };
    if (path === sent) return { role: 'sent', usual: 'neither', fixed: 'sent' };
    if (path === trash) return { usual: 'neither', fixed: 'trash' };
    if (watched.has(path)) return { role: 'watched', usual: 'good', fixed: 'filtered' };
    if (hasArchive && flags.has('\\All')) return { role: 'archive', usual: 'good', fixed: 'special' };
    if ([...VIRTUAL, '\\Drafts'].some((flag) => flags.has(flag))) return { usual: 'neither', fixed: 'special' };
    const isAside = setAside.some((other) => path === other.path || path.startsWith(other.path + other.delimiter));
    return { usual: isAside ? 'neither' : 'good', fixed: null };
  };
  const roles = new Map<string, Role>();
  const choices = listed.map((folder): FolderChoice => {
    const { path } = folder;
    const { role, usual, fixed } = standing(folder);
    const use = useOf(account, { path, usual, fixed });
    roles.set(path, role ?? roleFor(use, hasArchive));
    return { path, use, usual, fixed };
  });
  const named = [account.junkFolder, account.sentFolder, account.trashFolder, ...(account.watchFolders ?? [])];
  return {
    roles,
    choices,
    resolve,
    trash,
    missing: named.filter((path): path is string => path !== undefined && !resolve(path)),
  };
}
