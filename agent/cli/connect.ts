import { setTimeout as sleep } from 'node:timers/promises';
import { JuncoError } from '../../shared/errors.ts';
import type { Call } from '../../shared/replies.ts';
import { createLog } from '../log.ts';
import { findHome, type Home } from '../store/home.ts';
import type { Lock } from '../store/lock.ts';
import { findAgent } from './agent-client.ts';

const LOCK_WAIT_MS = 10_000;
const LOCK_RETRY_MS = 100;

type Access = { agent: Call; lock?: never } | { agent?: never; lock: Lock };

/** The running agent, or else the lock. Whoever has the lock may be an agent that is starting, so both are retried. */
export async function agentOrLock(home: Home): Promise<Access> {
  const deadline = performance.now() + LOCK_WAIT_MS;
  do {
    const agent = await findAgent(home);
    if (agent) return { agent };
    const lock = (await import('../store/lock.ts')).tryLock(home);
    if (lock) return { lock };
    // Jitter, or commands started together would keep colliding.
    await sleep(LOCK_RETRY_MS * (0.5 + Math.random()));
  } while (performance.now() < deadline);
  throw new JuncoError('Another junco command is still running on this home; try again when it has finished.');
}

/** Gives `use` the running agent if there is one, or else an engine in this process. */
export async function withCall<T>(access: 'read' | 'write', use: (call: Call) => Promise<T>): Promise<T> {
  const home = findHome();
  const readOnly = access === 'read';
  const { agent, lock } = readOnly ? { agent: await findAgent(home), lock: null } : await agentOrLock(home);
  if (agent) return use(agent);
  try {
    const { Engine } = await import('../service/engine.ts');
    const engine = Engine.open(home, { log: createLog(home, () => {}), readOnly });
    try {
      return await use((name, request) => engine.call(name, request));
    } finally {
      await engine.close();
    }
  } finally {
    lock?.release();
  }
}

/** For a command that is one operation. */
export const read: Call = (name, request) => withCall('read', (call) => call(name, request));
export const write: Call = (name, request) => withCall('write', (call) => call(name, request));
