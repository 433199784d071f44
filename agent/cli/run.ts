import type { Command } from 'commander';
import { JuncoError, messageOf } from '../../shared/errors.ts';
import type { Status } from '../../shared/replies.ts';
import { counted } from '../../shared/wording.ts';
import type { Engine } from '../service/engine.ts';
import { createLog, type Log } from '../log.ts';
import { findHome, type Home } from '../store/home.ts';
import { jsonOption } from './arguments.ts';
import { agentOrLock } from './connect.ts';
import { fail, type JsonOption, report } from './output.ts';
import { describeLessons, NO_ACCOUNTS } from './status.ts';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const STOP_LIMIT_MS = 15_000;

function giveUpStopping(): void {
  fail('Junco took too long to stop and was cut short; the next run goes on from here.');
  process.exit();
}

/** Resolves at the first signal. Later ones are ignored, since `atomically` and npm both send a signal on again. */
async function stopRequested(): Promise<null> {
  await new Promise((resolve) => {
    for (const signal of SIGNALS) process.on(signal, resolve);
  });
  setTimeout(giveUpStopping, STOP_LIMIT_MS).unref();
  return null;
}

async function serve(home: Home, engine: Engine, log: Log, stopped: Promise<null>): Promise<void> {
  const { serveApi } = await import('../service/api-server.ts');
  const api = await serveApi(home, (name, request) => engine.call(name, request));
  try {
    await Promise.race([engine.start(), stopped]);
    const accounts = await engine.call('accountList', {});
    log(`Junco is running with ${counted(accounts.length, 'account')}.`);
    if (accounts.length === 0) log(NO_ACCOUNTS);
    await stopped;
    log('Stopping.');
  } finally {
    await api.close();
  }
}

function reportCatchUp(options: JsonOption, status: Status | null): void {
  if (!status) throw new JuncoError('Stopped before catching up; the next run goes on from here.');
  const failed = status.accounts.filter(({ state }) => state === 'retrying' || state === 'sign-in-failed');
  report(options, status, () => {
    if (status.accounts.length === 0) return [NO_ACCOUNTS];
    const done = status.accounts.filter((account) => !failed.includes(account));
    if (done.length === 0) return [];
    return [
      `Junco has caught up with ${done.map(({ name }) => name).join(', ')}.`,
      ...describeLessons(status),
      ...done.flatMap(({ name, problem }) => (problem ? [`${name}: ${problem}`] : [])),
    ];
  });
  for (const { name, problem } of failed) fail(`${name}: ${problem}`);
}

async function run(options: JsonOption & { once?: boolean }): Promise<void> {
  const home = findHome();
  const { lock } = await agentOrLock(home);
  if (!lock) throw new JuncoError('Junco is already running on this home; see "junco status", or stop that one first.');
  const log = createLog(home);
  try {
    const stopped = stopRequested();
    const engine = (await import('../service/engine.ts')).Engine.open(home, { log });
    try {
      if (options.once) reportCatchUp(options, await Promise.race([engine.catchUp(), stopped]));
      else await serve(home, engine, log, stopped);
    } finally {
      await engine.close();
    }
  } catch (error) {
    // A service has no terminal, so its log is the only place to say why it stopped.
    createLog(home, () => {})(messageOf(error));
    throw error;
  } finally {
    lock.release();
  }
}

export function addRunCommand(program: Command): void {
  program
    .command('run')
    .description('filter every account until stopped')
    .option('--once', 'catch up and exit')
    .addOption(jsonOption('with --once, print the final status as JSON'))
    .action(run);
}
