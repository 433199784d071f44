import { EventEmitter } from 'node:events';
import { setImmediate } from 'node:timers/promises';
import { type MemoryFolder, servers, type StoredMail, SYSTEM_FLAGS } from './memory-server.ts';

// A stand-in for imapflow that talks to a server in memory. Benchmarks use it too, so no vitest here.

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
