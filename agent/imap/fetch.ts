import type { FetchMessageObject, FetchQueryObject, ImapFlow, SearchObject } from 'imapflow';
import { chunks } from '../collections.ts';
import { identify, identifyByHeaders } from '../mail/identity.ts';
import { LIMITS } from '../mail/limits.ts';
import type { Connection, FolderRef } from './connection.ts';
import { ifRefused, type Refusal } from './failure.ts';
import { narrowDown } from './narrow-down.ts';
import { readUidSet, type UidLookup, uidSet } from './uid-set.ts';

const BATCH_MESSAGES = 200;
const BATCH_BYTES = 8 * 1024 * 1024;
/** Enough to single out several bad messages among thousands, without pestering a server that refuses them all. */
const MOST_REFUSED_LISTINGS = 50;
/** Keeps a command line within the 8 KB that RFC 7162 asks servers to accept. */
export const UIDS_PER_COMMAND = 700;
/** Capped, since a sender chooses how large the headers are. */
export const HEADERS = { bodyParts: [{ key: 'HEADER', maxLength: LIMITS.identityBytes }] };

/** What is known of a message before its text is fetched. */
export interface Summary {
  uid: number;
  flags: ReadonlySet<string>;
  /** INTERNALDATE. */
  date: number;
  size: number;
  /** Gmail's. Empty on other servers. */
  labels: ReadonlySet<string>;
}

export interface Listed {
  summaries: Summary[];
  /** The UIDs, in order, that the server would not list. They have not gone. */
  refused: number[];
  refusal: Refusal | null;
}

const SUMMARY: FetchQueryObject = { uid: true, flags: true, internalDate: true, size: true, labels: true };

function toSummaries(rows: FetchMessageObject[]): Summary[] {
  // Rows without a date are flag changes that the server slipped in.
  return rows
    .filter((row) => row.uid && row.internalDate)
    .map(({ uid, flags = new Set<string>(), internalDate = 0, size = 0, labels = new Set<string>() }) => ({
      uid,
      flags,
      date: new Date(internalDate).getTime() || 0,
      size,
      labels,
    }))
    .sort((a, b) => a.uid - b.uid);
}

/** Has the server report what changed in the folder since the last command. */
export async function refresh(connection: Connection, folder: FolderRef): Promise<void> {
  await connection.inFolder(folder, 'look for mail', (client) => client.noop().then(() => true));
}

export async function listFrom(connection: Connection, folder: FolderRef, firstUid: number): Promise<Listed> {
  const listed = await listRange(connection, folder, 'uid', () => firstUid);
  // `n:*` includes the last message even when its UID is below n.
  const summaries = listed.summaries.filter(({ uid }) => uid >= firstUid);
  const refused = listed.refused.filter((uid) => uid >= firstUid);
  return { summaries, refused, refusal: refused.length > 0 ? listed.refusal : null };
}

export async function listNewest(connection: Connection, folder: FolderRef, count: number): Promise<Listed> {
  if (count === 0) return { summaries: [], refused: [], refusal: null };
  return listRange(connection, folder, 'seq', (exists) => Math.max(1, exists - count + 1));
}

/** Leaves out only those that are no longer there. */
export async function listThese(connection: Connection, folder: FolderRef, uids: number[]): Promise<Summary[]> {
  return complete(await listUids(connection, folder, uids));
}

/** For callers that draw conclusions from what a listing lacks. */
export function complete({ summaries, refusal }: Listed): Summary[] {
  if (refusal) throw refusal;
  return summaries;
}

/** Lists to the folder's end. Throws a refusal only if the server will not even say which UIDs are there. */
async function listRange(
  connection: Connection,
  folder: FolderRef,
  by: 'uid' | 'seq',
  first: (exists: number) => number,
): Promise<Listed> {
  const overRange = <Row>(
    ask: (client: ImapFlow, range: string) => Promise<Row[] | false | undefined>,
  ): Promise<Row[]> =>
    connection.inFolder(folder, 'list mail', async (client) => {
      const exists = client.mailbox ? client.mailbox.exists : 0;
      return exists === 0 ? [] : ask(client, `${first(exists)}:*`);
    });
  const rows = await overRange((client, range) => client.fetchAll(range, SUMMARY, { uid: by === 'uid' })).catch(
    ifRefused(null),
  );
  if (rows) return { summaries: toSummaries(rows), refused: [], refusal: null };
  const uids = await overRange<number>((client, range) => client.search({ [by]: range }, { uid: true }));
  return listUids(connection, folder, uids);
}

async function listUids(connection: Connection, folder: FolderRef, uids: number[]): Promise<Listed> {
  const { rows, ...leftOut } = await narrowDown(
    [...chunks(uids, UIDS_PER_COMMAND)],
    (some) =>
      connection.inFolder(folder, 'list mail', (client) => client.fetchAll(uidSet(some), SUMMARY, { uid: true })),
    MOST_REFUSED_LISTINGS,
  );
  return { summaries: toSummaries(rows), ...leftOut };
}

/** With ESEARCH the answer comes as ranges, so its length follows the gaps in a folder and not its size. */
async function search(connection: Connection, folder: FolderRef, query: SearchObject): Promise<UidLookup> {
  const found = await connection.inFolder(folder, 'search', (client) =>
    client.search(query, { uid: true, returnOptions: ['ALL'] }),
  );
  return Array.isArray(found) ? new Set(found) : readUidSet(found.all ?? '');
}

export function liveUids(connection: Connection, folder: FolderRef): Promise<UidLookup> {
  return search(connection, folder, { deleted: false });
}

export function readUids(connection: Connection, folder: FolderRef): Promise<UidLookup> {
  return search(connection, folder, { seen: true });
}

/** Of these UIDs, those that are older than `age` by the server's own clock. Only for servers with WITHIN (RFC 5032). */
export function olderUids(connection: Connection, folder: FolderRef, uids: number[], age: number): Promise<UidLookup> {
  // imapflow turns the date back into an age.
  return search(connection, folder, { uid: `${uids[0]}:${uids.at(-1)}`, before: new Date(Date.now() - age) });
}

/** The UID that the folder's next message will get at the least, or null if it is not known. */
export async function nextUidOf(connection: Connection, { path, uidValidity }: FolderRef): Promise<number | null> {
  const status = await connection.run(`describe ${path}`, (client) =>
    client.status(path, { uidNext: true, uidValidity: true }),
  );
  return String(status.uidValidity) === uidValidity ? (status.uidNext ?? null) : null;
}

/** Splits messages into groups that are small enough to hold in memory. */
export function batches(summaries: Summary[], bytesEach: number): Summary[][] {
  const groups: Summary[][] = [];
  let bytes = 0;
  for (const summary of summaries) {
    const last = groups.at(-1);
    const size = Math.min(summary.size, bytesEach);
    bytes += size;
    if (last && last.length < BATCH_MESSAGES && bytes <= BATCH_BYTES) last.push(summary);
    else {
      groups.push([summary]);
      bytes = size;
    }
  }
  return groups;
}

/** The bytes of each message, by UID. One that has gone, or that the server will not hand over, is left out. */
export async function fetchBytes(
  connection: Connection,
  folder: FolderRef,
  uids: number[],
  part: { source: { maxLength: number } } | typeof HEADERS,
): Promise<Map<number, Buffer>> {
  if (uids.length === 0) return new Map();
  const { rows } = await narrowDown([uids], (some) =>
    connection.inFolder(folder, 'read mail', (client) => client.fetchAll(uidSet(some), part, { uid: true })),
  );
  return new Map(rows.flatMap(({ uid, source, headers = source }) => (headers ? [[uid, headers] as const] : [])));
}

export async function fetchIdentities(
  connection: Connection,
  folder: FolderRef,
  uids: number[],
): Promise<Map<number, string>> {
  const identities = new Map<number, string>();
  for (const some of chunks(uids, BATCH_MESSAGES)) {
    const needBody: number[] = [];
    for (const [uid, headers] of await fetchBytes(connection, folder, some, HEADERS)) {
      const identity = identifyByHeaders(headers);
      if (identity) identities.set(uid, identity);
      else needBody.push(uid);
    }
    const sources = await fetchBytes(connection, folder, needBody, { source: { maxLength: LIMITS.identityBytes } });
    for (const [uid, source] of sources) identities.set(uid, identify(source));
  }
  return identities;
}
