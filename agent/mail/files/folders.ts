import { resolve, sep } from 'node:path';
import iconv from 'iconv-lite';
import type { Source } from './sources.ts';

export interface FolderPath {
  /** The outermost first. */
  names: string[];
  /** The last is inside another of the person's mail folders, and not merely inside a folder on disk. */
  isNested: boolean;
}

/** How Thunderbird and Apple Mail end the name of a folder that holds others. */
const PARENT = /\.(?:sbd|mbox|imapmbox)$/i;
const ENDINGS = /(?:\.(?:sbd|mbox|mbx|imapmbox|gz|zip))+$/i;
const ABOVE_ALL = /^(?:inbox|\[(?:gmail|google mail)])$/i;

/** Thunderbird numbers a folder whose file name is taken, and Maildir keeps IMAP's own form of UTF-7. */
function nameOf(part: string): string {
  const name = part.replace(ENDINGS, '').replace(/-\d$/, '').normalize();
  return /&[\w+,]*-/.test(name) ? iconv.decode(Buffer.from(name), 'utf-7-imap') : name;
}

/** The mail folder that a file stands for or lies in. What is above the path that was given says nothing about it. */
export function folderOf({ file, root, isOneMessage }: Source): FolderPath {
  if (file === '-') return { names: [], isNested: false };
  let parts = resolve(file).split(sep);
  const given = resolve(root).split(sep).length - 1;
  const appleFolder = parts.slice(0, -1).findLastIndex((part) => /\.(?:imap)?mbox$/i.test(part));
  if (appleFolder !== -1 && (isOneMessage || parts.at(-1) === 'mbox')) parts = parts.slice(0, appleFolder + 1);
  else if (isOneMessage) parts.pop();
  const isMaildir = /^(?:cur|new)$/.test(parts.at(-1) ?? '');
  if (isMaildir) parts.pop();

  const last = parts.pop() ?? '';
  const parents = parts.filter((part, at) => at >= given || PARENT.test(part));
  // Maildir++ spells out the whole path in one name, as in .Recipes.Spam.
  const own = isMaildir && last.startsWith('.') ? last.slice(1).split('.') : [last];
  const parent = own.at(-2) ?? parents.slice(-1).find((part) => PARENT.test(part));
  return { names: [...parents, ...own].map(nameOf), isNested: parent !== undefined && !ABOVE_ALL.test(nameOf(parent)) };
}
