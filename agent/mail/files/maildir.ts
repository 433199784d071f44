import { basename, dirname, join, resolve } from 'node:path';
import type { Tree } from './tree.ts';

const DELIVERY_FOLDERS = ['cur', 'new'];
/** On Windows, `;` or `!` stands for the colon. */
const LETTERS = /[:;!]2,([A-Za-z]*)(?:\.gz)?$/;

export const maildirLetters = (name: string): string => LETTERS.exec(name)?.[1] ?? '';

export const isDeliveryFolder = (folder: string): boolean => DELIVERY_FOLDERS.includes(basename(resolve(folder)));

/** A delivery's name has its time in it. An mbox may lie in a folder that happens to be called "new". */
export const isDelivery = (file: string): boolean =>
  isDeliveryFolder(dirname(file)) && /^(?!.*\.mbox(?:\.gz)?$).*\d/i.test(basename(file));

export const isMaildirIn = (tree: Tree, folder: string): boolean =>
  DELIVERY_FOLDERS.some((name) => tree.has(join(folder, name)));
