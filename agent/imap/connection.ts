import { ImapFlow, type ImapFlowError } from 'imapflow';
import { JuncoError } from '../../shared/errors.ts';
import type { Account } from '../../shared/settings.ts';
import { MINUTE } from '../../shared/time.ts';
import { Queue } from '../../shared/queue.ts';
import { trustOf } from './certificate.ts';
import { describeFailure } from './failure.ts';

const IDLE_DELAY_MS = 5;
/** Yahoo drops an IDLE that is older than a few minutes. */
const IDLE_RENEWAL = 3 * MINUTE;
/** An operation may take this many times the timeout, as long as data keeps coming. */
const SLOW_PATIENCE = 20;

export interface FolderRef {
  path: string;
  uidValidity: string;
  /** The caller's cursor. At 1 it has taken in no mail here. */
  nextUid?: number;
}

export type Credentials = { pass: string } | { accessToken: string };

export interface Listener {
  onArrival(): void;
  /** A message left the open folder, or had its flags changed. */
  onChange(): void;
  onClose(error: JuncoError): void;
}

export interface ConnectionOptions {
  timeoutMs: number;
  /** With a listener, the connection idles in its open folder. */
  listener?: Listener;
}

export class Renumbered extends JuncoError {}

export function isLoopback(host: string): boolean {
  return /^(localhost|::1|127(\.\d{1,3}){3})$/i.test(host);
}

/** One IMAP connection, on which every operation has a deadline and every refusal throws. */
export class Connection {
  private readonly client: ImapFlow;
  private readonly queue = new Queue();
  /** imapflow answers a refusal with `false` and tells only its logger why. */
  private lastError: unknown;
  private closing = false;
  private mustReopen = false;
  /** Why the connection was given up, if the server asked for a pause. */
  private throttled: JuncoError | undefined;

  constructor(
    readonly account: Account,
    credentials: Credentials,
    private readonly options: ConnectionOptions,
  ) {
    if (account.tls === 'none' && !isLoopback(account.host)) {
      throw new JuncoError(
        `--tls none would send your password to ${account.host} in the clear; use implicit or starttls.`,
      );
    }
    const ignore = (): void => {};
    const remember = (entry: { err?: unknown }): void => {
      this.lastError = entry.err ?? this.lastError;
      if ((entry.err as ImapFlowError | undefined)?.code !== 'ETHROTTLE') return;
      // imapflow is about to wait in silence, which would pass for a dead server. Closing ends that wait.
      this.throttled = describeFailure(entry.err, account, 'answer');
      setImmediate(() => this.client.close());
    };
    const logger = { debug: ignore, info: ignore, warn: remember, error: remember };
    this.client = new ImapFlow({
      host: account.host,
      port: account.port,
      secure: account.tls === 'implicit',
      doSTARTTLS: account.tls === 'implicit' ? undefined : account.tls === 'starttls',
      tls: trustOf(account),
      auth: { user: account.user, ...credentials },
      clientInfo: { name: 'Junco', vendor: false, version: false, 'support-url': false },
      logger: Object.assign(logger, { isLevelEnabled: (level: string) => level === 'warn' || level === 'error' }),
      disableCompression: isLoopback(account.host),
      // With rev2, imapflow assumes extensions that `capabilities` does not list.
      disableIMAP4rev2: true,
      disableAutoIdle: !options.listener,
      autoIdleDelay: IDLE_DELAY_MS,
      maxIdleTime: IDLE_RENEWAL,
      socketTimeout: IDLE_RENEWAL + MINUTE,
    });
    this.client.on('error', (error) => remember({ err: error }));
    this.client.on('exists', () => options.listener?.onArrival());
    this.client.on('expunge', () => options.listener?.onChange());
    this.client.on('flags', () => options.listener?.onChange());
    this.client.on('close', () => {
      const error = new JuncoError(`${account.host} closed the connection, so Junco is connecting again.`);
      if (!this.closing) options.listener?.onClose(this.throttled ?? error);
    });
  }

  async signIn(): Promise<void> {
    await this.run('sign in', (client) => client.connect().then(() => true)).catch((error) => {
      this.close();
      throw error;
    });
  }

  get usable(): boolean {
    return this.client.usable;
  }

  get openPath(): string | null {
    return this.client.mailbox ? this.client.mailbox.path : null;
  }

  supports(capability: string): boolean {
    return this.client.capabilities.has(capability);
  }

  /** Runs one operation at a time. `doing` completes "the server refused to ...". */
  run<Result>(doing: string, work: (client: ImapFlow) => Promise<Result | false | undefined>): Promise<Result> {
    return this.queue.run(async () => {
      this.lastError = undefined;
      try {
        const result = await this.beforeDeadline(work(this.client));
        if (this.throttled || result === false || result === undefined) throw this.lastError;
        return result;
      } catch (error) {
        throw this.throttled ?? describeFailure(error, this.account, doing);
      }
    });
  }

  /** As `run`, in a folder that is checked to have the numbering that the caller's UIDs belong to. */
  inFolder<Result>(
    { path, uidValidity, nextUid }: FolderRef,
    doing: string,
    work: (client: ImapFlow) => Promise<Result | false | undefined>,
  ): Promise<Result> {
    return this.run(`${doing} in ${path}`, async (client) => {
      const isNumberedAlike = (): boolean => client.mailbox && String(client.mailbox.uidValidity) === uidValidity;
      // Opening another folder is the only safe way to leave one: CLOSE expunges.
      if (this.openPath !== path || this.mustReopen || !isNumberedAlike()) {
        this.mustReopen = false;
        await client.mailboxOpen(path);
      }
      // Courier makes up a new UIDVALIDITY each time, until a folder has held mail.
      const isUnused = nextUid === 1 && client.mailbox && client.mailbox.exists === 0;
      if (!isNumberedAlike() && !isUnused) {
        throw new Renumbered(`${this.account.host} renumbered ${path}, so Junco has to index it again.`);
      }
      return work(client);
    });
  }

  /** A server may keep a connection in a folder that was renamed or deleted, and refuse all that is asked there. */
  reopenBeforeUse(path: string): void {
    if (this.openPath === path) this.mustReopen = true;
  }

  close(): void {
    this.closing = true;
    this.client.close();
  }

  private async beforeDeadline<Result>(work: Promise<Result>): Promise<Result> {
    let timer: NodeJS.Timeout | undefined;
    let received = this.client.stats().received;
    let waits = 0;
    const silence = new Promise<never>((_, reject) => {
      timer = setInterval(() => {
        const before = received;
        received = this.client.stats().received;
        if (received > before && ++waits < SLOW_PATIENCE) return;
        reject(
          new JuncoError(`${this.account.host}:${this.account.port} does not answer; check the port and your network.`),
        );
        this.client.close();
      }, this.options.timeoutMs);
    });
    try {
      return await Promise.race([work, silence]);
    } finally {
      clearInterval(timer);
    }
  }
}
