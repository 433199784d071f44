import { join, resolve, sep } from 'node:path';
import iconv from 'iconv-lite';
import { isDelivery } from './maildir.ts';
import type { Source } from './sources.ts';
import type { Tree } from './tree.ts';

export interface FolderPath {
  /** The outermost first. */
  names: string[];
  /** The last is inside another of the person's mail folders, and not merely inside a folder on disk. */
  isNested: boolean;
  /** For a mailbox file that was named, the folder on disk that it lies in. */
  around?: string;
}

/** How Thunderbird and Apple Mail end the name of a folder that holds others. */
const PARENT = /\.(?:sbd|mbox|imapmbox)$/i;
const ENDINGS = /(?:\.(?:sbd|mbox|mbx|imapmbox|gz|zip))+$/i;
const ABOVE_ALL = /^(?:inbox|\[(?:gmail|google mail)])$/i;

/** Thunderbird and browsers number a folder whose file name is taken, and Maildir keeps IMAP's own form of UTF-7. */
function nameOf(part: string): string {
  const name = part
    .replace(ENDINGS, '')
    .replace(/(?:-\d| \(\d+\))$/, '')
    .normalize();
  return /&[\w+,]*-/.test(name) ? iconv.decode(Buffer.from(name), 'utf-7-imap') : name;
}

/** Where folders are plain directories, the account's top is the one that holds the inbox. */
function liesBelowTop(tree: Tree, parent: string): boolean {
  const holdsAny = (folder: string, names: string[]): boolean => names.some((name) => tree.has(join(folder, name)));
  return !holdsAny(parent, ['INBOX', 'Inbox']) && holdsAny(join(parent, '..'), ['INBOX', 'Inbox', 'cur']);
}

function folderAt(file: string, root: string, { tree, isOneMessage }: Source): FolderPath {
  let parts = resolve(file).split(sep);
  const given = resolve(root).split(sep).length - 1;
  // Apple Mail and readpst call every folder's file "mbox".
  const isAnonymous = isOneMessage || (parts.at(-1) === 'mbox' && (file !== root || PARENT.test(parts.at(-2) ?? '')));
  const appleFolder = parts.slice(0, -1).findLastIndex((part) => /\.(?:imap)?mbox$/i.test(part));
  if (isAnonymous) parts = parts.slice(0, appleFolder === -1 ? -1 : appleFolder + 1);
  const isMaildir = isDelivery(file);
  if (isMaildir && appleFolder === -1) parts.pop();

  const last = parts.pop() ?? '';
  const parents = parts.filter((part, at) => at >= given || PARENT.test(part));
  // Maildir++ spells out the whole path in one name, as in .Recipes.Spam.
  const own = isMaildir && last.startsWith('.') ? last.slice(1).split('.') : [last];
  const isInPlainFolder =
    tree &&
    !last.startsWith('.') &&
    parts.length > given + 1 &&
    liesBelowTop(tree, join(root, ...parts.slice(given + 1)));
  const parent = own.at(-2) ?? parents.slice(-1).find((part) => isInPlainFolder || PARENT.test(part));
  return {
    names: [...parents, ...own].map(nameOf),
    isNested: parent !== undefined && !ABOVE_ALL.test(nameOf(parent)),
    ...(file === root && !isAnonymous && { around: parts.at(-1) }),
  };
}

/**
 * The mail folder that a file stands for or lies in, and a second one if a link leads there. What is above the path
 * that was given says nothing about it.
 */
export function foldersOf(source: Source): [FolderPath, ...FolderPath[]] {
  const { file, root, tree } = source;
  if (file === '-') return [{ names: [], isNested: false }];
  const named = folderAt(file, root, source);
  const real = tree?.realPath(file) ?? file;
  if (!tree || resolve(real) === resolve(file)) return [named];
  const realRoot = tree.realPath(root);
  return [named, folderAt(real, real.startsWith(realRoot + sep) ? realRoot : real, source)];
}
