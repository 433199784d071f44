import { messageOf } from '../../shared/errors.ts';
import type { Call, Status } from '../../shared/replies.ts';
import { type Requests, requestSchemas } from '../../shared/requests.ts';
import { noteExpectedCatch } from '../learning/expected-catch.ts';
import { ModelKeeper } from '../learning/model-keeper.ts';
import type { Log } from '../log.ts';
import { AttachmentReader } from '../mail/attachments/attachment-reader.ts';
import { ReadersOfOthersMail } from '../notices/own-mail.ts';
import type { Home } from '../store/home.ts';
import { openHomeLedger } from '../store/home-ledger.ts';
import { Secrets } from '../store/secrets.ts';
import { Settings } from '../store/settings.ts';
import { storesOn } from '../store/stores.ts';
import type { Context } from './context.ts';
import { modelOptions } from './operations/config.ts';
import { OPERATIONS } from './operations/index.ts';
import { SessionRegistry } from './session-registry.ts';
import { watchSettings } from './settings-watch.ts';
import { validate } from './validate.ts';

/** Junco on one home: its operations, and after `start` the agent. A caller that writes must hold the home's lock. */
export class Engine {
  private readonly sessions: SessionRegistry;
  private readonly openedAt: number;
  private stopWatching: (() => void) | null = null;
  private stopJobs: (() => Promise<void>) | null = null;

  private constructor(
    private readonly home: Home,
    private readonly context: Context,
    private readonly readOnly: boolean,
  ) {
    this.sessions = new SessionRegistry(context);
    this.openedAt = context.lessons.revision;
  }

  static open(home: Home, { log, readOnly = false }: { log: Log; readOnly?: boolean }): Engine {
    const settings = Settings.open(home);
    const stores = storesOn(openHomeLedger(home, readOnly));
    const keeper = new ModelKeeper(stores, home.snapshot, () => modelOptions(settings.data.config), log);
    if (!readOnly) keeper.onBuilt = (model) => noteExpectedCatch(stores, model, settings.data.config.caution);
    const readers = new ReadersOfOthersMail(stores.ledger);
    keeper.makeRoom = () => readers.close();
    return new Engine(
      home,
      {
        ...stores,
        settings,
        secrets: new Secrets(home),
        keeper,
        readers,
        attachments: new AttachmentReader(),
        log,
      },
      readOnly,
    );
  }

  readonly call: Call = async (name, request) => {
    const checked = validate(requestSchemas[name], request) as Requests[typeof name];
    return OPERATIONS[name](checked, this.context, this.sessions);
  };

  async start(): Promise<void> {
    const { keeper, log } = this.context;
    keeper.inBackground = true;
    this.sessions.running = true;
    this.stopWatching = watchSettings(this.home.settings, this.context, this.sessions);
    await this.sessions.all();
    keeper.current().catch((error) => log(messageOf(error)));
    const { scheduleJobs } = await import('./jobs.ts');
    this.stopJobs = await scheduleJobs(this.context, this.sessions, this.home);
  }

  /** Handles what has happened in every account since the last look. */
  async catchUp(): Promise<Status> {
    await Promise.all((await this.sessions.all()).map((session) => session.catchUpOnce()));
    const { runDueJobs } = await import('./jobs.ts');
    await runDueJobs(this.context, this.sessions, this.home);
    return this.call('status', {});
  }

  async close(): Promise<void> {
    const { keeper, lessons, readers, attachments, ledger } = this.context;
    const wasAgent = this.sessions.running;
    this.stopWatching?.();
    attachments.close();
    try {
      await Promise.all([this.sessions.stop(), keeper.close(), this.stopJobs?.()]);
      await readers.close();
      // The command that changed the lessons pays for the rebuild, not the next one.
      if (!wasAgent && !this.readOnly && lessons.revision !== this.openedAt) await keeper.current();
    } finally {
      ledger.close();
    }
  }
}
