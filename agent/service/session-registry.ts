import { accountNamed } from '../../shared/names.ts';
import type { Account } from '../../shared/settings.ts';
import { claimOf } from '../store/claim.ts';
import type { Session } from '../sync/session.ts';
import type { Context } from './context.ts';

/** The accounts' sessions, each made when it is first needed. */
export class SessionRegistry {
  /** Whether each account has a loop that watches it. */
  running = false;
  /** Called whenever a loop has connected and caught up. */
  onCaughtUp: (() => void) | null = null;
  private readonly byName = new Map<string, Session>();

  constructor(private readonly context: Context) {}

  account(name: string): Account {
    return accountNamed(this.context.settings.data.accounts, name);
  }

  existing(name: string): Session | undefined {
    return this.byName.get(name);
  }

  async of(typed: string): Promise<Session> {
    // Loaded late, so that commands which never reach a server do not wait for imapflow.
    const [{ Session }, { Mailbox }] = await Promise.all([import('../sync/session.ts'), import('../sync/mailbox.ts')]);
    const account = this.account(typed);
    const { name } = account;
    let session = this.byName.get(name);
    if (!session) {
      const { settings, secrets, keeper, readers, attachments, log, ...stores } = this.context;
      const { ledger, places, accounts, senders, lessons } = stores;
      const parts = {
        places,
        accounts,
        settings,
        secret: secrets.slot(account),
        readers,
        ownClaim: claimOf(ledger),
        log,
      };
      const knowledge = { settings, keeper, senders, lessons };
      session = new Session(new Mailbox(account, parts), stores, knowledge, attachments);
      this.byName.set(name, session);
      if (this.running) session.start(() => this.onCaughtUp?.());
    }
    return session;
  }

  all(): Promise<Session[]> {
    return Promise.all(this.context.settings.data.accounts.map(({ name }) => this.of(name)));
  }

  /** Stops an account's session, and starts a new one if the agent is running and the account still exists. */
  async renew(name: string, whileStopped?: () => void): Promise<void> {
    await this.byName.get(name)?.stop();
    this.byName.delete(name);
    try {
      whileStopped?.();
    } finally {
      if (this.running) await this.all();
    }
  }

  async stop(): Promise<void> {
    this.running = false;
    await Promise.all([...this.byName.values()].map((session) => session.stop()));
  }
}
