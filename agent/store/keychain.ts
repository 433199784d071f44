import { spawn } from 'node:child_process';
import type { Socket } from 'node:net';
import { MINUTE, SECOND } from '../../shared/time.ts';
import { builtFile } from '../built-file.ts';
import { Queue } from '../../shared/queue.ts';
import { type LockState, lockState } from './keychain-lock.ts';

export type KeychainRequest = { key: string } & ({ action: 'get' | 'delete' } | { action: 'set'; secret: string });

/** Gives the secret for `get`, and rejects if the keychain is locked or out of reach. */
export type Keychain = (request: KeychainRequest) => Promise<string | null>;

/** A person at the terminal waits for a change, and may need time for the unlock prompt. */
const DEADLINES = { read: 10 * SECOND, change: 30 * SECOND };
const FIRST_PAUSE = 15 * SECOND;
const LONGEST_PAUSE = 30 * MINUTE;

interface Attempt {
  answer: Promise<string | null>;
  end: () => void;
}

/** In a process of its own: a native call that waits on a prompt cannot be cancelled, and keeps Node from exiting. */
function attempt(request: KeychainRequest): Attempt {
  const child = spawn(process.execPath, [builtFile('keychain-worker.js')], {
    stdio: ['pipe', 'pipe', 'ignore'],
    windowsHide: true,
  });
  const end = (): void => void child.kill('SIGKILL');
  process.once('exit', end);
  child.unref();
  (child.stdout as Socket).unref();
  child.stdin.on('error', () => {}).end(JSON.stringify(request));
  const output = new Promise<string>((resolve, reject) => {
    let text = '';
    child.stdout.setEncoding('utf8').on('data', (chunk: string) => (text += chunk));
    child.on('error', reject).on('close', (code) => {
      process.off('exit', end);
      if (code === 0) resolve(text);
      else reject(new Error('The keychain refused.'));
    });
  });
  return { answer: output.then((text) => JSON.parse(text) as string | null), end };
}

function within<Result>(ms: number, work: Promise<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error('The keychain did not answer.')), ms);
    work.finally(() => clearTimeout(timer)).then(resolve, reject);
  });
}

interface Refusal {
  state: LockState;
  pause: number;
  at: number;
  end: () => void;
}

/** Where the system does not say whether the keychain is locked, only another try can tell. */
function isWorthAsking({ state: before, pause, at }: Refusal, now: LockState): boolean {
  if (now === 'locked') return false;
  if (now === 'unlocked' && before !== 'unlocked') return true;
  return before !== 'locked' && performance.now() >= at + pause;
}

/** Each request to a locked keychain raises a prompt, so they go one at a time, and none follows a refusal soon. */
export function systemKeychain(deadlines = DEADLINES): Keychain {
  const queue = new Queue();
  let refusal: Refusal | null = null;

  async function ask(request: KeychainRequest): Promise<string | null> {
    if (refusal) {
      const state = await lockState();
      if (refusal && !isWorthAsking(refusal, state)) throw new Error('The keychain has refused already.');
      refusal?.end();
    }
    const { answer, end } = attempt(request);
    const isRead = request.action === 'get';
    try {
      const secret = await within(isRead ? deadlines.read : deadlines.change, answer);
      refusal = null;
      return secret;
    } catch (error) {
      // A late change could undo a newer one. A read is left to wait, since ending it would close its prompt.
      if (!isRead) end();
      const pause = refusal ? Math.min(LONGEST_PAUSE, 2 * refusal.pause) : FIRST_PAUSE;
      refusal = { state: await lockState(), pause, at: performance.now(), end };
      answer.then(
        () => (refusal = null),
        () => {},
      );
      throw error;
    }
  }

  return (request) => queue.run(() => ask(request));
}
