import type { EventEmitter } from 'node:events';

const CHANGES = /^message(Move|Copy|Delete|FlagsAdd|FlagsRemove)$/;
const LOCAL = new Set(['close', 'stats']);

const links = new Map<string, Link>();
let made = 0;

/** One computer's way to the server, which can be held as in sleep, or cut as by a crash. */
export class Link {
  /** The computer signs in with this, which is how its connections are known. */
  readonly password = `link-${++made}`;
  /** Goes up with every notice, command and answer. */
  traffic = 0;
  isCut = false;
  /** Runs when Junco has fetched whole messages, before it gets them. */
  afterReading: ((sources: Buffer[]) => Promise<void>) | null = null;
  private held: (() => void)[] | null = null;
  private fuse = { counting: 'commands', left: Infinity };

  constructor(readonly realPassword: string) {
    links.set(this.password, this);
  }

  /** The connections stay open, but notices and commands wait. */
  hold() {
    this.held ??= [];
  }

  release() {
    const waiting = this.held ?? [];
    this.held = null;
    for (const resume of waiting) resume();
  }

  /** Each command counts twice: before the server gets it, and before Junco hears the answer. */
  cutAfter(left: number, counting: 'commands' | 'changes') {
    this.fuse = { counting, left };
  }

  cut() {
    this.isCut = true;
    this.release();
  }

  mend() {
    this.isCut = false;
    this.fuse.left = Infinity;
  }

  close() {
    links.delete(this.password);
  }

  notify(deliver: () => void) {
    this.traffic++;
    if (this.held) this.held.push(deliver);
    else deliver();
  }

  async carry(name: string, command: () => Promise<unknown>) {
    if (this.held) await new Promise<void>((resume) => this.notify(resume));
    this.burn(name);
    const answer = await command();
    this.burn(name);
    const rows = name === 'fetchAll' ? (answer as { source?: Buffer }[]) : [];
    if (rows.some(({ source }) => source)) await this.afterReading?.(rows.flatMap(({ source }) => source ?? []));
    return answer;
  }

  private burn(name: string) {
    this.traffic++;
    if ((this.fuse.counting === 'commands' || CHANGES.test(name)) && --this.fuse.left < 0) this.isCut = true;
    if (this.isCut) throw new Error('the link is cut');
  }
}

type Options = { port: number; auth: { user: string; pass: string } };

/** Wraps an ImapFlow class, real or not, so that each computer's connections go over its link. */
export function overLinks(Client: new (options: Options) => EventEmitter) {
  return function ImapFlow(options: Options) {
    const link = links.get(options.auth.pass);
    if (!link) return new Client(options);
    const client = new Client({ ...options, auth: { ...options.auth, pass: link.realPassword } });
    const on = (name: string, listener: (news: unknown) => void) =>
      client.on(name, (news) => link.notify(() => listener(news)));
    return new Proxy(client, {
      get(_, name: string) {
        const member = Reflect.get(client, name);
        if (name === 'on') return on;
        if (typeof member !== 'function') return member;
        if (LOCAL.has(name)) return member.bind(client);
        return (...given: unknown[]) => link.carry(name, () => member.apply(client, given));
      },
    });
  };
}
