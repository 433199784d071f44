import { EventEmitter } from 'node:events';
import { setImmediate } from 'node:timers/promises';

// An IMAP server in memory, and a stand-in for imapflow that talks to it. Benchmarks use it too, so no vitest here.

export interface MemoryServerOptions {
  capabilities?: string[];
  /** Each folder besides INBOX, with its special use or null. */
  mailboxes?: Record<string, string | null>;
  /** Whether PERMANENTFLAGS allows keywords. */
  keywords?: boolean;
  /** The distance between one UID and the next, which RFC 3501 leaves to the server. */
  uidStep?: number;
  /** Cyrus copies and then expunges, so two clients that move one message at once make two copies. */
  atomicMove?: boolean;
  /** The name of a virtual folder, with no special use, that shows the mail of every other. */
  allMail?: string;
  /** The server's clock. */
  now?: () => number;
}

export interface StoredMail {
  uid: number;
  raw: Buffer;
  /** A virtual folder shares this set with the message that it shows. */
  flags: Set<string>;
  date: number;
}

const SYSTEM_FLAGS = ['\\Seen', '\\Answered', '\\Flagged', '\\Deleted', '\\Draft'];
const USUAL_MAILBOXES = { Junk: '\\Junk', Sent: '\\Sent', Trash: '\\Trash', Projects: null };

const servers = new Map<number, MemoryServer>();
let lastPort = 0;

/** Emits `exists`, `expunge` and `flags` to the clients that have it open. */
class MemoryFolder extends EventEmitter {
  uidNext = 1;
  /** In order of UID. */
  readonly mail: StoredMail[] = [];

  constructor(
    public path: string,
    readonly use: string | null,
    readonly uidValidity: bigint,
  ) {
    super();
  }

  /** The position of the first message with at least this UID. */
  indexFrom(uid: number) {
    let [low, high] = [0, this.mail.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.mail[middle]!.uid < uid) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** The messages in a sequence set. As on a real server, `n:*` includes the last one even when n is higher. */
  select(set: string | number, byUid = true) {
    const star = byUid ? (this.mail.at(-1)?.uid ?? 0) : this.mail.length;
    return String(set)
      .split(',')
      .flatMap((range) => {
        const ends = range.split(':').map((end) => (end === '*' ? star : Number(end)));
        const [first, last] = [Math.min(...ends), Math.max(...ends)];
        return byUid
          ? this.mail.slice(this.indexFrom(first), this.indexFrom(last + 1))
          : this.mail.slice(first - 1, last);
      });
  }
}

/** Its methods are what a provider or another client does. No socket is opened: `port` only names it. */
export class MemoryServer {
  readonly port = ++lastPort;
  readonly folders: MemoryFolder[] = [];
  readonly capabilities: string[];
  readonly now: () => number;
  private readonly view: MemoryFolder | undefined;
  private readonly shownAs = new WeakMap<StoredMail, StoredMail>();

  constructor(readonly options: MemoryServerOptions = {}) {
    this.capabilities = options.capabilities ?? ['MOVE', 'UIDPLUS', 'WITHIN'];
    this.now = options.now ?? (() => Date.now());
    const mailboxes = { INBOX: null, ...(options.mailboxes ?? USUAL_MAILBOXES) };
    for (const [path, use] of Object.entries(mailboxes)) this.create(path, use);
    this.view = options.allMail ? this.create(options.allMail) : undefined;
    servers.set(this.port, this);
  }

  create(path: string, use: string | null = null) {
    const folder = new MemoryFolder(path, use, BigInt(this.folders.length + 1));
    this.folders.push(folder);
    return folder;
  }

  folder(path: string) {
    const folder = this.folders.find((candidate) => candidate.path === path);
    if (!folder) throw Object.assign(new Error(`Mailbox doesn't exist: ${path}`), { responseStatus: 'NO' });
    return folder;
  }

  /** Gives the new UID. */
  append(path: string, raw: Buffer, flags: Iterable<string> = [], date = this.now()) {
    // INTERNALDATE has whole seconds.
    const mail = this.add(this.folder(path), { raw, flags: new Set(this.kept(flags)), date: date - (date % 1000) });
    if (this.view) this.shownAs.set(mail, this.add(this.view, mail));
    return mail.uid;
  }

  /** Gives the new UID for each old one. */
  copy(path: string, uids: string | number, target: string) {
    const originals = this.folder(path).select(uids);
    return new Map(originals.map(({ uid, raw, flags, date }) => [uid, this.append(target, raw, flags, date)]));
  }

  move(path: string, uids: string | number, target: string) {
    const uidMap = this.copy(path, uids, target);
    for (const uid of uidMap.keys()) this.expunge(path, uid);
    return uidMap;
  }

  expunge(path: string, uids: string | number) {
    const folder = this.folder(path);
    for (const mail of folder.select(uids)) {
      this.remove(folder, mail);
      if (this.view) this.remove(this.view, this.shownAs.get(mail)!);
    }
  }

  store(path: string, uids: string | number, edit: 'add' | 'delete', flags: string[]) {
    const folder = this.folder(path);
    for (const mail of folder.select(uids)) {
      const before = mail.flags.size;
      for (const flag of this.kept(flags)) mail.flags[edit](flag);
      if (mail.flags.size === before) continue;
      folder.emit('flags', { path, seq: folder.indexFrom(mail.uid) + 1, uid: mail.uid, flags: new Set(mail.flags) });
    }
  }

  skipUids(path: string, count: number) {
    this.folder(path).uidNext += count;
  }

  close() {
    servers.delete(this.port);
  }

  private kept(flags: Iterable<string>) {
    return [...flags].filter((flag) => this.options.keywords !== false || SYSTEM_FLAGS.includes(flag));
  }

  private add(folder: MemoryFolder, content: Omit<StoredMail, 'uid'>) {
    const mail = { ...content, uid: folder.uidNext };
    folder.uidNext += this.options.uidStep ?? 1;
    const count = folder.mail.push(mail);
    folder.emit('exists', { path: folder.path, count, prevCount: count - 1 });
    return mail;
  }

  private remove(folder: MemoryFolder, { uid }: StoredMail) {
    const index = folder.indexFrom(uid);
    folder.mail.splice(index, 1);
    folder.emit('expunge', { path: folder.path, seq: index + 1, vanished: false });
  }
}

interface FetchQuery {
  source?: boolean | { maxLength?: number };
  headers?: unknown;
  bodyParts?: unknown;
}

type SearchQuery = Record<string, boolean | string | Date>;

const NEWS = ['exists', 'expunge', 'flags'];

function headersOf(raw: Buffer) {
  const blank = /\r?\n\r?\n/.exec(raw.toString('latin1', 0, 256 * 1024));
  return blank ? raw.subarray(0, blank.index + blank[0].length) : raw;
}

/** As much of imapflow's client as Junco uses. Every command lets other clients go first. */
export class ImapFlow extends EventEmitter {
  usable = false;
  capabilities = new Map<string, boolean>();
  private open: { folder: MemoryFolder; path: string; uidNext: number } | null = null;
  private received = 0;
  private readonly relays = NEWS.map((name) => [name, (news: unknown) => this.emit(name, news)] as const);

  constructor(private readonly options: { port: number }) {
    super();
  }

  /** As in imapflow, `uidNext` stays what it was when the folder was opened. */
  get mailbox() {
    if (!this.open) return false;
    const { folder, path, uidNext } = this.open;
    const permanentFlags = new Set([...SYSTEM_FLAGS, ...(this.server.options.keywords === false ? [] : ['\\*'])]);
    return { path, uidNext, uidValidity: folder.uidValidity, exists: folder.mail.length, permanentFlags };
  }

  async connect() {
    await setImmediate();
    this.capabilities = new Map(this.server.capabilities.map((name) => [name, true]));
    this.usable = true;
  }

  close() {
    if (!this.usable) return;
    this.usable = false;
    this.leave();
    this.emit('close');
  }

  stats() {
    return { sent: 0, received: this.received };
  }

  noop() {
    return this.command(() => {});
  }

  list() {
    return this.command(() =>
      this.server.folders.map(({ path, use, uidNext, uidValidity }) => ({
        path,
        name: path.split('/').at(-1),
        delimiter: '/',
        flags: new Set(use ? [use] : []),
        specialUse: use ?? undefined,
        status: { path, uidNext, uidValidity },
      })),
    );
  }

  status(path: string) {
    return this.command(() => {
      const folder = this.server.folders.find((candidate) => candidate.path === path);
      return folder
        ? { path, uidNext: folder.uidNext, uidValidity: folder.uidValidity, messages: folder.mail.length }
        : false;
    });
  }

  mailboxCreate(path: string) {
    return this.command(() => ({ path: this.server.create(path).path, created: true }));
  }

  mailboxOpen(path: string) {
    return this.command(() => {
      this.leave();
      const folder = this.server.folder(path);
      this.open = { folder, path, uidNext: folder.uidNext };
      for (const [name, relay] of this.relays) folder.on(name, relay);
      return this.mailbox;
    });
  }

  search({ uid = '1:*', ...query }: SearchQuery) {
    const tests = Object.entries(query).map(([key, value]) => this.criterion(key, value));
    return this.command(() =>
      this.folder
        .select(String(uid))
        .filter((mail) => tests.every((passes) => passes(mail)))
        .map((mail) => mail.uid),
    );
  }

  fetchAll(set: string, { source, headers, bodyParts }: FetchQuery, { uid: byUid = false } = {}) {
    const maxLength = typeof source === 'object' ? source.maxLength : undefined;
    return this.command(() =>
      this.folder.select(set, byUid).map(({ uid, raw, flags, date }) => ({
        uid,
        flags: new Set(flags),
        internalDate: new Date(date),
        size: raw.length,
        source: source ? raw.subarray(0, maxLength) : undefined,
        headers: headers || bodyParts ? headersOf(raw) : undefined,
      })),
    );
  }

  messageCopy(uids: string, target: string) {
    return this.command(() => this.copied(target, this.server.copy(this.folder.path, uids, target)));
  }

  async messageMove(uids: string, target: string) {
    if (this.server.options.atomicMove !== false) {
      return this.command(() => this.copied(target, this.server.move(this.folder.path, uids, target)));
    }
    const { server, folder } = this;
    const copied = await this.messageCopy(uids, target);
    await setImmediate();
    server.expunge(folder.path, uids);
    return copied;
  }

  messageDelete(uids: string) {
    return this.command(() => this.server.expunge(this.folder.path, uids)).then(() => true);
  }

  messageFlagsAdd(uids: string, flags: string[]) {
    return this.store(uids, 'add', flags);
  }

  messageFlagsRemove(uids: string, flags: string[]) {
    return this.store(uids, 'delete', flags);
  }

  private get server() {
    const server = servers.get(this.options.port);
    if (!server) throw Object.assign(new Error('connect ECONNREFUSED'), { code: 'ECONNREFUSED' });
    return server;
  }

  private get folder() {
    if (!this.open) throw new Error('No folder is open.');
    return this.open.folder;
  }

  private async command<Result>(work: () => Result) {
    await setImmediate();
    if (!this.usable) throw Object.assign(new Error('Connection not available'), { code: 'NoConnection' });
    this.received++;
    return work();
  }

  private leave() {
    for (const [name, relay] of this.relays) this.open?.folder.off(name, relay);
    this.open = null;
  }

  /** imapflow answers false when the server would keep none of the flags to add. */
  private store(uids: string, edit: 'add' | 'delete', flags: string[]) {
    return this.command(() => {
      this.server.store(this.folder.path, uids, edit, flags);
      return edit === 'delete' || this.server.options.keywords !== false || flags.some((flag) => flag.startsWith('\\'));
    });
  }

  private copied(target: string, uidMap: Map<number, number>) {
    const tells = this.capabilities.has('UIDPLUS') && uidMap.size > 0;
    return { destination: target, ...(tells && { uidMap, uidValidity: this.server.folder(target).uidValidity }) };
  }

  private criterion(key: string, value: SearchQuery[string]): (mail: StoredMail) => boolean {
    const flag = SYSTEM_FLAGS.find((name) => name.slice(1).toLowerCase() === key);
    if (flag) return ({ flags }) => flags.has(flag) === value;
    if (key === 'all') return () => true;
    if (key === 'keyword') return ({ flags }) => flags.has(String(value));
    if (key === 'before' && value instanceof Date && this.capabilities.has('WITHIN')) {
      // imapflow sends OLDER with an age by the client's clock, and the server applies it by its own (RFC 5032).
      const seconds = Math.round((Date.now() - value.getTime()) / 1000);
      if (seconds >= 1) return ({ date }) => date <= this.server.now() - seconds * 1000;
    }
    throw new Error(`The server in memory cannot search for ${key} ${String(value)}.`);
  }
}
