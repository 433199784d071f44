import { EventEmitter } from 'node:events';

// An IMAP server in memory. Benchmarks use it too, so no vitest here.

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

export const SYSTEM_FLAGS = ['\\Seen', '\\Answered', '\\Flagged', '\\Deleted', '\\Draft'];
const USUAL_MAILBOXES = { Junk: '\\Junk', Sent: '\\Sent', Trash: '\\Trash', Projects: null };

export const servers = new Map<number, MemoryServer>();
let lastPort = 0;

/** Emits `exists`, `expunge` and `flags` to the clients that have it open. */
export class MemoryFolder extends EventEmitter {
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
