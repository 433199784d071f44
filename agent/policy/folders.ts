import type { Role } from './track.ts';

/** How far back a folder is read when it is new or renumbered. */
const NEW_FOLDER_DEPTH = 10_000;
export const RENUMBERED_DEPTH = 1000;

/** So many copies of junked or deleted mail, with no rescue in between, show that a folder gets all mail. */
const MIRROR_COPIES = 3;

/** A folder that a rule copies all mail to, or a virtual one that the server has not flagged. It teaches nothing. */
export const isMirror = ({ role, copies }: { role: Role; copies: number }): boolean =>
  role === 'ordinary' && copies >= MIRROR_COPIES;

export interface ListedFolder {
  path: string;
  role: Role;
  /** Null when the server lists the folder but will not describe it. */
  status: { uidValidity: string; uidNext: number } | null;
}

export interface Folder {
  path: string;
  role: Role;
  uidValidity: string;
  /** The lowest UID not yet looked at. */
  nextUid: number;
  /** Messages below this UID were there before Junco indexed the folder, and their presence teaches nothing. */
  indexedBelow: number;
  lastLook: number;
}

export interface FolderPlan {
  folder: Folder;
  /** The path under which its messages are remembered, or null if none are. */
  formerPath: string | null;
}

/** Matches the server's folders with the remembered ones, through renames and renumbering. */
export function reconcileFolders(listed: ListedFolder[], known: Folder[], now: number): FolderPlan[] {
  const listedAt = new Map(listed.map((folder) => [folder.path, folder]));
  const knownAt = new Map(known.map((folder) => [folder.path, folder]));
  const isIntact = (folder: Folder): boolean => {
    const status = listedAt.get(folder.path)?.status;
    return status === null || status?.uidValidity === folder.uidValidity;
  };
  const lost = new Set(known.filter((folder) => !isIntact(folder)));
  // A folder that appears as another goes may be that one renamed, so its mail is not taken for arrivals.
  const trustNewFolders =
    known.length > 0 && [...lost].every((folder) => isUnused(folder) && listedAt.has(folder.path));

  return listed.flatMap(({ path, role, status }): FolderPlan[] => {
    const namesake = knownAt.get(path);
    if (!status) return namesake ? [{ folder: namesake, formerPath: path }] : [];
    const { uidValidity, uidNext } = status;
    const former =
      namesake && isIntact(namesake)
        ? namesake
        : [...lost].find((folder) => folder.uidValidity === uidValidity && folder.nextUid <= uidNext);
    if (former) lost.delete(former);
    if (former && keepsCursor(former.role, role))
      return [{ folder: { ...former, path, role }, formerPath: former.path }];

    const indexed = { path, role, uidValidity, nextUid: uidNext, indexedBelow: uidNext, lastLook: now };
    const back = (depth: number): number => Math.max(1, uidNext - depth);
    let folder: Folder = indexed;
    if (namesake && !former && namesake.role === role && isUnused(namesake) && uidNext <= RENUMBERED_DEPTH) {
      folder = { ...namesake, uidValidity };
    } else if (role === 'junk' || role === 'sent') folder = { ...indexed, nextUid: 1 };
    else if (namesake && !former && role === 'watched') {
      folder = { ...indexed, nextUid: back(RENUMBERED_DEPTH), lastLook: namesake.lastLook };
    } else if (!former && trustNewFolders) folder = { ...indexed, nextUid: back(NEW_FOLDER_DEPTH), indexedBelow: 1 };
    return [{ folder, formerPath: null }];
  });
}

/** Courier settles a folder's UIDVALIDITY only with its first message, which is an arrival like any other. */
const isUnused = ({ nextUid, indexedBelow }: Folder): boolean => nextUid === 1 && indexedBelow === 1;

function keepsCursor(before: Role, after: Role): boolean {
  if (before === after) return true;
  return before !== 'ignored' && before !== 'sent' && after !== 'junk' && after !== 'sent';
}

export interface MailboxSigns {
  /** UIDVALIDITY by path. */
  numbering: Map<string, string>;
  user: string;
  /** The identities of some of the inbox's mail, by UID. */
  inbox: Map<number, string>;
}

/** Whether two accounts are one mailbox under two host names. Numbering alone cannot tell: Gmail's is alike for all. */
export function isSameMailbox(a: MailboxSigns, b: MailboxSigns): boolean {
  const agree = <Key>(one: Map<Key, string>, other: Map<Key, string>): boolean | null => {
    const shared = [...one.keys()].filter((key) => other.has(key));
    return shared.length === 0 ? null : shared.every((key) => one.get(key) === other.get(key));
  };
  if (!agree(a.numbering, b.numbering)) return false;
  return agree(a.inbox, b.inbox) ?? a.user.toLowerCase() === b.user.toLowerCase();
}
