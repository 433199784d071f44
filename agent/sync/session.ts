import { JuncoError, messageOf } from '../../shared/errors.ts';
import type { AccountStatus } from '../../shared/replies.ts';
import { MINUTE, SECOND } from '../../shared/time.ts';
import { Renumbered } from '../imap/connection.ts';
import { Revoked, SignInError, Throttled } from '../imap/failure.ts';
import { refresh } from '../imap/fetch.ts';
import { type Progress, trainAccount } from '../learning/first-training.ts';
import type { Knowledge } from '../learning/judge.ts';
import type { AttachmentReader } from '../mail/attachments/attachment-reader.ts';
import { Queue } from '../../shared/queue.ts';
import { KeychainLocked } from '../store/secrets.ts';
import type { Stores } from '../store/stores.ts';
import { concludeDeferred } from './deferred-verdicts.ts';
import { asDelivery } from './deliveries-first.ts';
import { fetchKnown } from './fetch-mail.ts';
import type { Mailbox } from './mailbox.ts';
import { type PassOptions, type PassResult, runPass } from './pass.ts';

const LONGEST_BACKOFF = 2 * MINUTE;
/** Providers lock an account after repeated failed sign-ins. */
const SIGN_IN_BACKOFF = 30 * MINUTE;
const KEYCHAIN_BACKOFF = 15 * SECOND;
const STABLE_AFTER = 20 * SECOND;
/** After mail leaves Junk, other folders are polled faster for a while: it may be on its way through Trash. */
const HURRY = { for: MINUTE, every: 3 * SECOND };

export type LiveStatus = Pick<AccountStatus, 'state' | 'training' | 'warnings' | 'problem'>;

/** One account's loop: connect, catch up, wait for news, and start again after a failure. */
export class Session {
  private readonly queue = new Queue();
  private wanted: PassOptions['scope'] | null = null;
  private state: AccountStatus['state'] = 'stopped';
  private progress: Progress | null = null;
  private loop: Promise<void> | null = null;
  private judging = false;
  private stopped = false;
  private lost: JuncoError | null = null;
  private wake = (): void => {};
  /** Held in memory as well, since the cause may be that the ledger cannot be written. */
  private failure: string | null = null;

  constructor(
    private readonly mailbox: Mailbox,
    private readonly stores: Stores,
    private readonly knowledge: Knowledge,
    private readonly attachments: AttachmentReader,
  ) {}

  get status(): LiveStatus {
    const state = this.progress ? 'training' : this.state;
    const warnings = [...this.mailbox.warnings.values()];
    return { state, training: this.progress && { ...this.progress }, warnings, problem: this.failure };
  }

  get isConnected(): boolean {
    return ['filtering', 'standing-by', 'watching'].includes(this.state);
  }

  /** Gives a job the account to itself. */
  run<Result>(job: (mailbox: Mailbox) => Promise<Result>): Promise<Result> {
    return this.queue.run(() => job(this.mailbox));
  }

  train(): Promise<void> {
    return this.run(async (mailbox) => {
      if (this.stores.accounts.find(mailbox.name).trained) return;
      this.progress = { done: 0, total: 0 };
      await trainAccount(mailbox, this.stores, this.knowledge, this.progress).finally(() => {
        this.progress = null;
      });
    });
  }

  /** Handles whatever happened since the last look. A failure is recorded for `status`, not thrown. */
  async catchUpOnce(): Promise<void> {
    try {
      await this.catchUp().catch((error) => {
        if (!(error instanceof Renumbered)) throw error;
        this.mailbox.disconnect();
        return this.catchUp();
      });
      await this.judgeAllDeferred();
      // Without a loop, nothing else would make the moves that gave way to another agent.
      if (this.mailbox.turns.nextDueIn === Infinity) return;
      await this.sleep(this.mailbox.turns.nextDueIn + 1);
      if (!this.stopped) await this.catchUp();
    } catch (error) {
      this.fail(error);
    }
  }

  /** Takes in new mail without waiting for the server's notice. The loop deals with a connection that has failed. */
  async lookAtInbox(): Promise<void> {
    const { inbox } = this.mailbox;
    if (!inbox || !this.isConnected) return;
    try {
      await this.run(async (mailbox) => refresh(await mailbox.connectionTo(inbox), inbox));
      await this.pass({ scope: 'news', catchingUp: false });
    } catch (error) {
      this.logUnlessStopped(error);
    }
  }

  start(onCaughtUp: () => void): void {
    this.mailbox.watcher = {
      onNews: () => {
        this.wanted ??= 'news';
        this.wake();
      },
      onClose: (error) => {
        this.lost = error;
        this.wake();
      },
    };
    this.state = 'connecting';
    this.loop = this.keepWatching(onCaughtUp);
  }

  async stop(): Promise<void> {
    this.stopped = true;
    this.wake();
    this.mailbox.retire();
    await this.loop;
    await this.run(async () => {});
  }

  private async keepWatching(onCaughtUp: () => void): Promise<void> {
    let failures = 0;
    while (!this.stopped) {
      const began = Date.now();
      try {
        this.lost = null;
        await this.catchUp();
        onCaughtUp();
        await this.watch();
      } catch (error) {
        if (this.stopped) return;
        failures = this.isConnected && Date.now() - began > STABLE_AFTER ? 0 : failures + 1;
        this.fail(error);
        const until = Date.now() + backoff(error, failures);
        while (!this.stopped && Date.now() < until) await this.sleep(Math.min(MINUTE, until - Date.now()));
      }
    }
  }

  private async catchUp(): Promise<void> {
    await this.train();
    const { wantsFullPass } = await this.pass({ scope: 'all', catchingUp: true });
    if (wantsFullPass) await this.pass({ scope: 'all', catchingUp: true });
  }

  private async watch(): Promise<void> {
    let lastPoll = Date.now();
    let hurryUntil = 0;
    while (!this.stopped) {
      if (this.lost) throw this.lost;
      const usual = this.knowledge.settings.data.config.pollSeconds * SECOND;
      const untilPoll = lastPoll + (Date.now() < hurryUntil ? Math.min(HURRY.every, usual) : usual) - Date.now();
      const wait = Math.min(untilPoll, this.mailbox.turns.nextDueIn);
      const scope = wait <= 0 || untilPoll > usual ? 'all' : this.wanted;
      if (!scope) {
        await this.sleep(wait);
        continue;
      }
      if (scope === 'all') lastPoll = Date.now();
      this.wanted = null;
      const pass = (): Promise<PassResult> => this.pass({ scope, catchingUp: false });
      const { sawDeparture } = await (scope === 'news' ? asDelivery(pass) : pass());
      if (sawDeparture) hurryUntil = Date.now() + HURRY.for;
    }
  }

  private pass(options: PassOptions): Promise<PassResult> {
    return this.run(async (mailbox) => {
      const result = await runPass(mailbox, this.stores, this.knowledge, options);
      if (result.wantsFullPass) this.wanted = 'all';
      else if (options.scope === 'all' && this.wanted === 'all') this.wanted = 'news';
      this.wake();
      const { mayChange, standingBy } = mailbox.stance;
      const active = standingBy ? 'standing-by' : 'filtering';
      const state = mayChange ? active : 'watching';
      if (state !== this.state && mailbox.watcher) mailbox.log(state);
      this.state = state;
      this.failure = null;
      const obstacle = mailbox.account.mode === 'move' ? mailbox.obstacle : null;
      this.stores.accounts.update(mailbox.name, { problem: obstacle ?? mailbox.warnings.get('move') ?? null });
      // The next pass tries again, and reports a connection that has failed.
      if (mailbox.watcher) this.judgeAllDeferred().catch((error) => this.logUnlessStopped(error));
      return result;
    });
  }

  private async judgeAllDeferred(): Promise<void> {
    if (this.judging) return;
    this.judging = true;
    try {
      while (!this.stopped) {
        const deferral = this.stores.deferred.next(this.mailbox.name);
        if (!deferral) return;
        // The account goes on with other mail while the attachments are read.
        const found = await this.run((mailbox) => fetchKnown(mailbox, this.stores.places, deferral.identity));
        const message = found && (await this.attachments.complete(found.message, found.raw));
        if (this.stopped) return;
        if (found && message) {
          await this.run((mailbox) =>
            concludeDeferred(mailbox, this.stores, this.knowledge, deferral, { ...found, message }),
          );
          this.wake();
        } else this.stores.deferred.remove(this.mailbox.name, deferral.identity);
      }
    } finally {
      this.judging = false;
    }
  }

  private logUnlessStopped(error: unknown): void {
    if (!this.stopped) this.mailbox.log(messageOf(error));
  }

  private fail(error: unknown): void {
    const { name } = this.mailbox;
    if (error instanceof KeychainLocked && this.failure === error.message) return;
    this.failure = error instanceof JuncoError ? error.message : `Junco met an unexpected error (${messageOf(error)}).`;
    this.state = error instanceof SignInError ? 'sign-in-failed' : 'retrying';
    this.mailbox.disconnect();
    this.mailbox.log((process.env.JUNCO_DEBUG && error instanceof Error && error.stack) || this.failure);
    try {
      this.stores.accounts.update(name, { problem: this.failure });
    } catch {
      // `status` still has it from memory.
    }
  }

  private sleep(ms: number): Promise<void> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, ms);
      this.wake = () => {
        clearTimeout(timer);
        resolve();
      };
    });
  }
}

function backoff(error: unknown, failures: number): number {
  if (error instanceof Revoked) return Infinity;
  if (error instanceof SignInError) return SIGN_IN_BACKOFF;
  const longest = error instanceof KeychainLocked ? KEYCHAIN_BACKOFF : LONGEST_BACKOFF;
  const wait = Math.min(longest, (SECOND / 2) * 2 ** failures) * (0.5 + Math.random() / 2);
  return error instanceof Throttled ? Math.max(wait, error.waitMs) : wait;
}
