import { existsSync, mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { identify } from '../../../agent/mail/identity.ts';
import { Engine } from '../../../agent/service/engine.ts';
import { homeUnder } from '../../../agent/store/home.ts';
import { removeFolder } from '../../../scripts/rigs/system.ts';
import { DEFAULT_CONFIG } from '../../../shared/settings.ts';
import { HOUR } from '../../../shared/time.ts';
import { backgroundWeightFor } from '../corpora.ts';
import { Account, type Habits } from './account.ts';
import { simulateClock } from './clock.ts';
import type { Mail, Stream } from './stream.ts';

export interface Outcome {
  mail: Mail;
  raw: Buffer;
  /** With `review` it is still in the inbox. */
  fate: 'junk' | 'review' | 'stays';
}

const LONGEST_REVIEW = 10_000;

/** A person's accounts and their Junco, which is used only through its engine. */
export class Household {
  private readonly clock = simulateClock();
  private readonly accounts: Account[] = [];
  private readonly folder = mkdtempSync(join(existsSync('/dev/shm') ? '/dev/shm' : tmpdir(), 'junco-mailboxes-'));
  private readonly log: string[] = [];
  private readonly engine = Engine.open(homeUnder(this.folder), { log: (line) => this.log.push(line) });

  static async live({ name }: Stream, life: (household: Household) => Promise<void>): Promise<void> {
    const household = new Household();
    try {
      const backgroundWeight = backgroundWeightFor(name, DEFAULT_CONFIG.backgroundWeight);
      await household.engine.call('configSet', { backgroundWeight });
      await life(household);
    } finally {
      await household.close();
    }
  }

  /** Sets Junco up on a mailbox that holds this mail. */
  async addAccount(past: Mail[], habits?: Habits): Promise<Account> {
    const name = this.accounts.length === 0 ? 'alice@example.org' : `alice${this.accounts.length}@example.net`;
    const account = new Account(name);
    this.accounts.push(account);
    account.fill(past, habits);
    await this.engine.call('accountAdd', {
      account: { name, host: 'localhost', port: account.server.port, user: name, tls: 'none', mode: 'move' },
      password: 'unused',
    });
    await this.engine.call('accountTrain', { name });
    await this.catchUp();
    return account;
  }

  /** The mail comes in over `span`, and Junco then sees it before the person does. */
  async receive(account: Account, arrivals: Mail[], span = HOUR): Promise<Outcome[]> {
    const delivered = arrivals.map((mail) => {
      this.clock.advance(Math.floor(span / arrivals.length));
      return { mail, raw: account.deliver(mail) };
    });
    await this.catchUp(0);
    const junk = account.contents('Junk');
    const { items } = await this.engine.call('review', { limit: LONGEST_REVIEW });
    const listed = new Set(items.map(({ identity }) => identity));
    return delivered.map(({ mail, raw }) => {
      if (junk.has(raw)) return { mail, raw, fate: 'junk' };
      return { mail, raw, fate: listed.has(identify(raw)) ? 'review' : 'stays' };
    });
  }

  async catchUp(after = HOUR): Promise<void> {
    this.clock.advance(after);
    const { problems, accounts } = await this.engine.catchUp();
    // Otherwise a Junco that had stopped would seem to lose no mail.
    if (accounts.some(({ problem }) => problem !== null)) {
      const lines = [...problems, ...accounts.map(({ problem }) => problem), ...this.log.slice(-5)];
      throw new Error(`Junco is not filtering:\n${lines.join('\n')}`);
    }
  }

  async scoreOf(raw: Buffer): Promise<number> {
    const [result] = await this.engine.call('check', { messages: [{ source: 'benchmark', raw }] });
    return result && 'score' in result ? result.score : 0;
  }

  private async close(): Promise<void> {
    try {
      await this.engine.close();
    } finally {
      for (const { server } of this.accounts) server.close();
      removeFolder(this.folder);
      this.clock.restore();
    }
  }
}
