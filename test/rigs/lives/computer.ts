import './scripted-model.ts';
import { existsSync, mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { vi } from 'vitest';
import { Engine } from '../../../agent/service/engine.ts';
import { homeUnder } from '../../../agent/store/home.ts';
import type { Login } from '../../../scripts/rigs/mail-client.ts';
import { removeFolder } from '../../../scripts/rigs/system.ts';
import { FRIEND } from './letters.ts';
import { Link } from './link.ts';

// node-cron would walk through every minute that a life skips. Jobs still run whenever an agent has caught up.
vi.mock('node-cron', () => ({ schedule: () => ({ on() {}, destroy() {} }) }));

export const POLL_SECONDS = 15;
const ACCOUNT = 'main';

/** One home of Junco, used only through its engine. */
export class Computer {
  state: 'off' | 'connected' | 'asleep' = 'off';
  readonly link: Link;
  private readonly folder = mkdtempSync(join(existsSync('/dev/shm') ? '/dev/shm' : tmpdir(), 'junco-life-'));
  private engine: Engine;

  constructor(
    private readonly login: Login,
    private readonly log: (line: string) => void,
  ) {
    this.link = new Link(login.password);
    this.engine = Engine.open(homeUnder(this.folder), { log });
  }

  async setUp() {
    const { host, port, user } = this.login;
    await this.engine.call('configSet', { pollSeconds: POLL_SECONDS, timeoutSeconds: 600 });
    await this.engine.call('whitelistAdd', { entries: [FRIEND] });
    const account = { name: ACCOUNT, host, port, user, tls: 'none', mode: 'move' } as const;
    await this.engine.call('accountAdd', { account, password: this.link.password });
    await this.catchUp();
    await this.switchOff();
  }

  async connect() {
    if (this.state === 'off') await this.engine.start();
    this.state = 'connected';
  }

  async catchUp() {
    await this.engine.catchUp();
  }

  /** Resolves when the pass that is under way has ended: training waits its turn, and then has nothing to do. */
  async finishPass() {
    await this.engine.call('accountTrain', { name: ACCOUNT });
  }

  /** Nothing that was only in memory is left afterwards. */
  async switchOff() {
    await this.stop();
    this.link.mend();
    this.engine = Engine.open(homeUnder(this.folder), { log: this.log });
    this.state = 'off';
  }

  /** What the person can see of it. */
  async report() {
    const { call } = this.engine;
    const { lessons, accounts } = await call('status', {});
    return {
      lessons,
      problem: accounts[0]!.problem,
      history: await call('history', { limit: 1000 }),
      whitelist: await call('whitelistList', {}),
      review: (await call('review', { limit: 1000 })).items,
    };
  }

  async close() {
    await this.stop();
    this.link.close();
    removeFolder(this.folder);
  }

  private async stop() {
    const closing = this.engine.close();
    this.link.cut();
    await closing;
  }
}

export type Report = Awaited<ReturnType<Computer['report']>>;
