import { LIMITS } from '../limits.ts';
import { splitMessage } from '../raw-message.ts';

interface Format {
  name: string;
  wayOut: string;
  /** Tested on the first bytes, as Latin-1. */
  magic?: RegExp;
  fileName?: RegExp;
  /** It may hold mail that the person meant, so it is worth a word even among a folder's other files. */
  holdsMail?: boolean;
}

const UNPACK = 'unpack it, and give Junco what comes out';
const GIVE_MAIL = 'it holds counts of words and no mail, so give Junco the mail that it was trained on';

// oxlint-disable no-control-regex
const FOREIGN: Format[] = [
  {
    name: 'an Outlook data file',
    magic: /^!BDN/,
    fileName: /\.[po]st$/i,
    wayOut: 'convert it with "readpst -r" from libpst, or copy its mail to an IMAP account in Outlook',
    holdsMail: true,
  },
  {
    name: 'an Outlook message',
    fileName: /\.msg$/i,
    wayOut: 'save it as an .eml file in Outlook, or convert it with "msgconvert"',
    holdsMail: true,
  },
  {
    name: 'an Outlook for Mac archive',
    fileName: /\.olm$/i,
    wayOut: 'copy its mail to an IMAP account in Outlook',
    holdsMail: true,
  },
  { name: 'an Outlook or Office file', magic: /^\xd0\xcf\x11\xe0/, wayOut: 'save the message as an .eml file' },
  {
    name: "the training data of Thunderbird's filter",
    magic: /^\xfe\xed\xfa\xce/,
    fileName: /(?:training|traits)\.dat$/i,
    wayOut: 'it holds counts of words and no mail, so run "junco import" on the profile folder that it lies in',
  },
  { name: "another filter's word list", fileName: /(?:wordlist\.db|bayes_toks|hammie\.db)$/i, wayOut: GIVE_MAIL },
  {
    name: "Thunderbird's index of a folder",
    magic: /^\/\/ <!-- <mdb:mork/,
    wayOut: 'name the file beside it that has no .msf at its end',
  },
  {
    name: 'a file of contacts',
    magic: /^\W*BEGIN:VCARD/i,
    fileName: /\.vcf$/i,
    wayOut: 'to allow these senders, use "junco whitelist import"',
  },
  {
    name: 'a calendar file',
    magic: /^\W*BEGIN:VCALENDAR/i,
    fileName: /\.ics$/i,
    wayOut: 'give Junco the message that it came with',
  },
  { name: 'a tar archive', magic: /^[^]{257}ustar[\0 ]/, wayOut: UNPACK, holdsMail: true },
  {
    name: 'packed in a form other than gzip or zip',
    magic: /^(?:BZh\d|\xfd7zXZ|\x28\xb5\x2f\xfd|7z\xbc\xaf|Rar!\x1a|Dovecot-LZ4)/,
    wayOut: UNPACK,
    holdsMail: true,
  },
  { name: 'a zip file inside another file or a pipe', magic: /^PK\x03\x04/, wayOut: UNPACK },
];

const MAGIC_BYTES = 264;
const MAIL_HEADERS = ['from', 'to', 'subject', 'date', 'message-id', 'received', 'return-path', 'mime-version'];
const STARTS_WITH_HEADER = /^\W{0,4}\s*(?:From |[!-9;-~]{1,100}[ \t]*:)/;

export const isGzip = (bytes: Buffer): boolean => bytes[0] === 0x1f && bytes[1] === 0x8b;
export const isZip = (bytes: Buffer): boolean => /^PK(?:\x03\x04|\x05\x06)/.test(bytes.toString('latin1', 0, 4));

/** A file that was named as mail, or lies where only mail does, is given more credit than one that was come across. */
function isMail(bytes: Buffer, claimsToBe: boolean): boolean {
  const { headers, body } = splitMessage(bytes);
  const found = MAIL_HEADERS.filter((name) => headers.has(name)).length;
  const hasUnreadHeaders = headers.size > 0 && body.length === 0 && bytes.length >= LIMITS.messageBytes;
  if (claimsToBe)
    return found > 0 || hasUnreadHeaders || /^\s*<(?:!doctype html|html)/i.test(body.toString('latin1', 0, 100));
  const isFromSomeone = headers.has('from') || headers.has('received');
  return found > 1 && isFromSomeone && STARTS_WITH_HEADER.test(bytes.toString('latin1', 0, 400).replaceAll('\0', ''));
}

export interface Refusal {
  /** A sentence that names the format and the way out. */
  error: string;
  holdsMail: boolean;
}

/** Null for mail. */
export function refusalOf(path: string, bytes: Buffer, claimsToBeMail: boolean): Refusal | null {
  const start = bytes.toString('latin1', 0, MAGIC_BYTES);
  const byMagic = FOREIGN.find(({ magic }) => magic?.test(start));
  if (!byMagic && isMail(bytes, claimsToBeMail)) return null;
  const format = FOREIGN.find(({ fileName }) => fileName?.test(path)) ?? byMagic;
  if (format) return { error: `This is ${format.name}; ${format.wayOut}.`, holdsMail: format.holdsMail ?? false };
  const cause = bytes.length === 0 ? 'is empty' : 'does not begin with mail headers';
  return { error: `The file ${cause}; give Junco a message's full source, such as an .eml file.`, holdsMail: false };
}
