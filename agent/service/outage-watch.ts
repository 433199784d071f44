import { messageOf } from '../../shared/errors.ts';
import { notifyDesktop } from '../notices/desktop.ts';
import { isOnline } from '../notices/online.ts';
import { postNotice } from '../notices/post.ts';
import { describeOutage, type Notice } from '../notices/wording.ts';
import { isWorthTelling, prolong } from '../policy/outage.ts';
import { type Notices, readNotices, updateNotices } from '../store/notices.ts';
import type { Context } from './context.ts';
import { accountStatus } from './operations/status.ts';
import type { SessionRegistry } from './session-registry.ts';

/** Tells the person, once, of each account that has not been filtered for an hour. */
export class OutageWatch {
  /** Held in memory as well, since the cause may be a full disk. */
  private outages: Notices['outages'] | null = null;

  constructor(
    private readonly context: Context,
    private readonly sessions: SessionRegistry,
    private readonly path: string,
  ) {}

  async look(): Promise<void> {
    const { context, sessions } = this;
    const before = this.outages ?? this.stored();
    const { accounts } = context.settings.data;
    const connectedHosts = accounts.filter(({ name }) => sessions.existing(name)?.isConnected).map(({ host }) => host);
    const outages: Notices['outages'] = [];
    const tellings: (() => Promise<void>)[] = [];
    for (const account of accounts.filter(({ mode }) => mode === 'move')) {
      const { name, state, problem } = accountStatus(account, context, sessions);
      const known = before.find((outage) => outage.account === name);
      if (['stopped', 'connecting', 'training'].includes(state)) {
        if (known) outages.push(known);
        continue;
      }
      if (problem === null) continue;
      const outage = { ...prolong(known, Date.now(), await isOnline(account.host, connectedHosts)), account: name };
      outages.push(outage);
      if (!isWorthTelling(outage)) continue;
      const notice = describeOutage(name, problem);
      if (!outage.toldOnDesktop) tellings.push(() => notifyDesktop(notice));
      outage.toldOnDesktop = true;
      const carrier = outage.toldByMail ? undefined : this.carrierBesides(name);
      if (carrier === undefined) continue;
      tellings.push(() => this.post(carrier, notice));
      outage.toldByMail = true;
    }
    this.outages = outages;
    try {
      updateNotices(this.path, { outages });
    } finally {
      for (const tell of tellings) await tell().catch((error) => context.log(messageOf(error)));
    }
  }

  private stored(): Notices['outages'] {
    try {
      return readNotices(this.path).outages;
    } catch (error) {
      this.context.log(messageOf(error));
      return [];
    }
  }

  /** The digest's account if it works. One in watch mode is left alone unless the person chose it for the digest. */
  private carrierBesides(failing: string): string | undefined {
    const { accounts, config } = this.context.settings.data;
    if (!config.digestAccount) return undefined;
    const working = accounts
      .filter(({ name, mode }) => name !== failing && (mode === 'move' || name === config.digestAccount))
      .map(({ name }) => name)
      .filter((name) => this.sessions.existing(name)?.isConnected);
    return working.includes(config.digestAccount) ? config.digestAccount : working[0];
  }

  private async post(account: string, notice: Notice): Promise<void> {
    await postNotice(await this.sessions.of(account), this.context.ledger, notice);
  }
}
