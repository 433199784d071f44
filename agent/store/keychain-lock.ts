import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { SECOND } from '../../shared/time.ts';
import { codeOf } from './json-file.ts';

export type LockState = 'locked' | 'unlocked' | 'unknown';

const DEADLINE = 2 * SECOND;
const SERVICE = 'org.freedesktop.secrets';
const COLLECTION = '/org/freedesktop/secrets/aliases/default';
const INTERFACE = 'org.freedesktop.Secret.Collection';
const GET = 'org.freedesktop.DBus.Properties.Get';

const CLIENTS: Record<string, string[]> = {
  'dbus-send': ['--print-reply', `--dest=${SERVICE}`, COLLECTION, GET, `string:${INTERFACE}`, 'string:Locked'],
  busctl: ['--user', 'get-property', SERVICE, COLLECTION, INTERFACE, 'Locked'],
  gdbus: ['call', '--session', '-d', SERVICE, '-o', COLLECTION, '-m', GET, INTERFACE, 'Locked'],
};

/** Asks the Secret Service in a way that, unlike a read, raises no unlock prompt. */
export async function lockState(): Promise<LockState> {
  if (process.platform !== 'linux') return 'unknown';
  for (const [program, args] of Object.entries(CLIENTS)) {
    try {
      const { stdout } = await promisify(execFile)(program, args, { timeout: DEADLINE, killSignal: 'SIGKILL' });
      return /\btrue\b/.test(stdout) ? 'locked' : 'unlocked';
    } catch (error) {
      if (codeOf(error) !== 'ENOENT') break;
    }
  }
  return 'unknown';
}
