import { chunks, loadingAhead } from '../collections.ts';
import { ifRefused } from '../imap/failure.ts';
import { batches, fetchBytes, fetchIdentities, HEADERS, listNewest, refresh, type Summary } from '../imap/fetch.ts';
import { uidsOf } from '../imap/uid-set.ts';
import type { Message } from '../mail/document.ts';
import { identify } from '../mail/identity.ts';
import { LIMITS } from '../mail/limits.ts';
import type { Reading } from '../mail/read-worker.ts';
import { OWN_MAIL } from '../notices/own-mail.ts';
import { isDeleted } from '../policy/flags.ts';
import type { Places, StoredFolder } from '../store/places.ts';
import type { Mailbox } from './mailbox.ts';

/** One byte past the reader's limit, so that it knows when a message was longer. */
const WHOLE = LIMITS.messageBytes + 1;
const IDENTITIES_AT_ONCE = 200;

export interface Fetched extends Summary {
  identity: string;
  /** Null if only its identity was fetched, if Junco wrote it, or if it could not be read. */
  message: Message | null;
  error: string | null;
}

export interface FetchedBatch {
  asked: Summary[];
  /** Without the messages that the server no longer has, or will not hand over. */
  fetched: Fetched[];
}

/** Fetches and reads messages in batches, the next one while the caller works on this one. */
export function readMail(
  mailbox: Mailbox,
  folder: StoredFolder,
  summaries: Summary[],
  part: number | 'headers' = WHOLE,
  read = (raws: Uint8Array[]): Promise<Reading[]> =>
    mailbox.readers.read(raws, { unhurried: mailbox.watcher !== null }),
): AsyncGenerator<FetchedBatch> {
  return loadingAhead(batches(summaries, part === 'headers' ? 0 : part), async (asked) => {
    const query = part === 'headers' ? HEADERS : { source: { maxLength: part } };
    const bytes = await fetchBytes(await mailbox.connectionTo(folder), folder, uidsOf(asked), query);
    const found = asked.flatMap((summary) => {
      const raw = bytes.get(summary.uid);
      return raw ? [{ summary, raw }] : [];
    });
    const results = await read(found.map(({ raw }) => raw));
    const fetched = found.map(({ summary, raw }, index): Fetched => {
      const result = results[index];
      if (result && 'identity' in result)
        return { ...summary, identity: result.identity, message: result, error: null };
      const error = result && result.error !== OWN_MAIL ? result.error : null;
      return { ...summary, identity: identify(raw), message: null, error };
    });
    return { asked, fetched };
  });
}

/** Fetches each message's identity, and the rest only of those that `isWanted` picks. */
export async function* identifyMail(
  mailbox: Mailbox,
  folder: StoredFolder,
  summaries: Summary[],
  isWanted: (mail: Fetched) => boolean,
): AsyncGenerator<FetchedBatch> {
  for (const asked of chunks(summaries, IDENTITIES_AT_ONCE)) {
    const identities = await fetchIdentities(await mailbox.connectionTo(folder), folder, uidsOf(asked));
    const identified = asked.flatMap((summary): Fetched[] => {
      const identity = identities.get(summary.uid);
      return identity ? [{ ...summary, identity, message: null, error: null }] : [];
    });
    const wanted = new Set(identified.filter(isWanted));
    const read = new Map<number, Fetched>();
    for await (const { fetched } of readMail(mailbox, folder, [...wanted])) {
      for (const mail of fetched) read.set(mail.uid, mail);
    }
    yield { asked, fetched: identified.flatMap((mail) => (wanted.has(mail) ? (read.get(mail.uid) ?? []) : mail)) };
  }
}

/** The newest messages of a folder that are not marked deleted. Throws a refusal if the server will list none. */
export async function listLive(mailbox: Mailbox, folder: StoredFolder, count: number): Promise<Summary[]> {
  const connection = await mailbox.connectionTo(folder);
  await refresh(connection, folder);
  const { summaries, refusal } = await listNewest(connection, folder, count);
  if (refusal && summaries.length === 0) throw refusal;
  return summaries.filter(({ flags }) => !isDeleted(flags));
}

/** The identities of those messages that could be copies of `others`, since a copy has its original's size. */
export async function identifyLookalikes(
  mailbox: Mailbox,
  folder: StoredFolder,
  summaries: Summary[],
  others: Summary[],
): Promise<Set<string>> {
  const sizes = new Set(others.map(({ size }) => size));
  const uids = uidsOf(summaries.filter(({ size }) => sizes.has(size)));
  return new Set((await fetchIdentities(await mailbox.connectionTo(folder), folder, uids)).values());
}

export interface Whole {
  /** Its attachments are still unread. */
  message: Message;
  raw: Uint8Array;
}

/** What an AttachmentReader needs of a message. Null if it is gone, withheld or unreadable. */
export async function fetchWhole(mailbox: Mailbox, folder: StoredFolder, uid: number): Promise<Whole | null> {
  const query = { source: { maxLength: LIMITS.wholeBytes } };
  const raw = (await fetchBytes(await mailbox.connectionTo(folder), folder, [uid], query)).get(uid);
  if (!raw) return null;
  const [message] = await mailbox.readers.read([raw]);
  return message && 'identity' in message ? { message, raw } : null;
}

export type Located = Whole & { folder: StoredFolder; uid: number };

/** Fetches a message from wherever it was last seen, a watched folder first. */
export async function fetchKnown(mailbox: Mailbox, places: Places, identity: string): Promise<Located | null> {
  const candidates = places
    .of(identity, mailbox.name)
    .sort((a, b) => Number(b.role === 'watched') - Number(a.role === 'watched'));
  for (const { folderId, uid, role } of candidates) {
    const folder = places.folder(folderId);
    const whole = folder && (await fetchWhole(mailbox, folder, uid));
    if (folder && whole) return { ...whole, folder, uid };
    // A departure from Junk is for the pass to notice.
    if (role === 'junk') continue;
    const still = folder ? await mailbox.listNow(folder, [uid]).catch(ifRefused(null)) : [];
    if (still?.length === 0) places.remove(folderId, uid);
  }
  return null;
}
