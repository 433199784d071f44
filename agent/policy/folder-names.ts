import { specialUse } from 'imapflow/lib/special-use.js';

/** Junk names that imapflow's list lacks. */
export const BULK_NAME = /^bulk( mail)?$/i;
const MENTIONS_JUNK = /(?<!\b(not|non|no)[ -])\b(junk|spam)\b/i;
/** Folders that hold no received mail. */
const NOT_MAIL = /^(outbox|templates|unsent messages)$/i;

/** The special use, such as `\Junk`, that a name stands for in any of many languages. */
export function roleByName(name: string): string | null {
  return specialUse(false, { name, flags: new Set() }).flag;
}

export const isJunkName = (name: string): boolean => roleByName(name) === '\\Junk' || BULK_NAME.test(name);

/** Junk itself, or a folder such as "Old spam". */
export const suggestsJunk = (name: string): boolean => isJunkName(name) || MENTIONS_JUNK.test(name);

/** Mail in such a folder is not taken for good mail. */
export function isSetAsideName(name: string): boolean {
  return ![null, '\\Archive'].includes(roleByName(name)) || suggestsJunk(name) || NOT_MAIL.test(name);
}
