import { messageOf } from '../../shared/errors.ts';
import { DAY, HOUR } from '../../shared/time.ts';
import { learnImplicitly } from '../learning/implicit-lessons.ts';
import type { Log } from '../log.ts';
import type { Home } from '../store/home.ts';
import { pruneStores } from '../store/stores.ts';
import type { Context } from './context.ts';
import { OutageWatch } from './outage-watch.ts';
import type { SessionRegistry } from './session-registry.ts';
import { sendDigestIfDue } from './weekly-digest.ts';

interface Job {
  name: string;
  every: number;
  lastRun: () => number;
  run: () => Promise<void>;
}

/** For a job that keeps its own time. */
const atEveryTick = (name: string, run: Job['run']): Job => ({ name, every: 0, lastRun: () => 0, run });

function jobsOf(context: Context, sessions: SessionRegistry, home: Home): Job[] {
  const { accounts, ledger } = context;
  const implicitLessons = context.settings.data.accounts.flatMap(({ name }): Job[] => {
    const session = sessions.existing(name);
    if (!session?.isConnected) return [];
    // `run --once` always looks, since it cannot know when it will run again.
    const every = sessions.running ? HOUR : 0;
    const run = async (): Promise<void> => {
      await session.run((mailbox) => learnImplicitly(mailbox, context, context));
      accounts.update(name, { implicitLessonsAt: Date.now() });
    };
    return [{ name: `implicit lessons of ${name}`, every, lastRun: () => accounts.find(name).implicitLessonsAt, run }];
  });
  const upkeep = async (): Promise<void> => {
    pruneStores(context, Date.now());
    await context.keeper.rebuildIfChanged();
    ledger.setState('upkeepAt', Date.now());
  };
  return [
    ...implicitLessons,
    { name: 'upkeep', every: DAY, lastRun: () => ledger.state('upkeepAt'), run: upkeep },
    atEveryTick('digest', () => sendDigestIfDue(context, sessions, home.notices)),
  ];
}

/** A job is due by its stored last run, so one that was missed during sleep runs at the first tick after waking. */
async function runIfDue(log: Log, { name, every, lastRun, run }: Job): Promise<void> {
  try {
    if (Math.abs(Date.now() - lastRun()) >= every) await run();
  } catch (error) {
    log(`${name}: ${messageOf(error)}`);
  }
}

export async function runDueJobs(context: Context, sessions: SessionRegistry, home: Home): Promise<void> {
  for (const job of jobsOf(context, sessions, home)) await runIfDue(context.log, job);
}

/** Each job runs by itself, so a slow account holds up no other. Returns the function that stops them. */
export async function scheduleJobs(
  context: Context,
  sessions: SessionRegistry,
  home: Home,
): Promise<() => Promise<void>> {
  const { schedule } = await import('node-cron');
  const underWay = new Map<string, Promise<unknown>>();
  const outages = new OutageWatch(context, sessions, home.notices);
  const tick = (): void => {
    for (const job of [...jobsOf(context, sessions, home), atEveryTick('alerts', () => outages.look())]) {
      if (underWay.has(job.name)) continue;
      const run = runIfDue(context.log, job).finally(() => underWay.delete(job.name));
      underWay.set(job.name, run);
    }
  };
  const task = schedule('* * * * *', tick);
  task.on('execution:missed', tick);
  sessions.onCaughtUp = tick;
  return async () => {
    sessions.onCaughtUp = null;
    await task.destroy();
    await Promise.all(underWay.values());
  };
}
