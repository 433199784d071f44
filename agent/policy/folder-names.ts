import { specialUse } from 'imapflow/lib/special-use.js';

/** Yahoo's name for Junk. Elsewhere it may be the person's own folder. */
export const BULK_NAME = /^bulk( mail)?$/i;
const MENTIONS_JUNK = /(?<!\b(not|non|no)[ -])\b(junk|spam)\b/i;
/** Folders that hold no received mail. */
const NOT_MAIL = /^(outbox|templates|unsent messages)$/i;

/** Gmail's names that imapflow's list lacks. */
const MORE_NAMES: [string, RegExp][] = [
  ['\\Junk', /^(?:스팸함|ספאם|จดหมายขยะ)$/],
  ['\\Trash', /^ट्रैश$/],
  ['\\Drafts', /^(?:brouillon|임시보관함|ร่างจดหมาย)$/i],
  ['\\Sent', /^(?:enviado|envoyé|inviato|보낸편지함|已发邮件|gönderilmiş postalar|gönderildi)$/i],
];

/** The special use, such as `\Junk`, that a name stands for in any of many languages. */
export function roleByName(name: string): string | null {
  return (
    specialUse(false, { name, flags: new Set() }).flag ?? MORE_NAMES.find(([, names]) => names.test(name))?.[0] ?? null
  );
}

export const isJunkName = (name: string): boolean => roleByName(name) === '\\Junk' || BULK_NAME.test(name);

/** Junk itself, or a folder such as "Old spam". */
export const suggestsJunk = (name: string): boolean => isJunkName(name) || MENTIONS_JUNK.test(name);

/** Mail in such a folder is not taken for good mail. */
export function isSetAsideName(name: string): boolean {
  return ![null, '\\Archive'].includes(roleByName(name)) || suggestsJunk(name) || NOT_MAIL.test(name);
}
