import { printable } from '../../shared/wording.ts';

/** Seven digits or more, which a phone offers to dial. */
const PHONE_NUMBER = /\p{Nd}(?:[^\p{L}\p{N}]{0,3}\p{Nd}){6,}/gu;

/** Untrusted text as one line in which no mail client or terminal finds a link, an address or a number to call. */
export function unlinked(text: string): string {
  // Browsers read full-width dots and U+3002 as dots, and skip invisible characters in a host name.
  return printable(text)
    .replace(/\p{Default_Ignorable_Code_Point}/gu, '')
    .normalize('NFKC')
    .replace(PHONE_NUMBER, '[number]')
    .replace(/[.。](?=[^\s.])/gu, '[.]')
    .replace(/:(?=\S)/g, '[:]')
    .replace(/[/\\]{2,}/g, '/')
    .replaceAll('@', '[at]');
}
