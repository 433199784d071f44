import { type SpawnSyncReturns, spawnSync } from 'node:child_process';
import { JuncoError } from '../../../shared/errors.ts';

/** What the service runs: `node junco run` with this environment. */
export interface Launch {
  node: string;
  junco: string;
  environment: Record<string, string>;
}

/** One home's service under one system's service manager. */
export interface Manager {
  /** Such as "a systemd user service". */
  kind: string;
  /** The file that defines the service. */
  definition: string;
  /** Any other files that `render` makes. */
  companions: string[];
  /** The content of each file, by path. */
  render(launch: Launch): Record<string, string | Uint8Array>;
  isAvailable(): boolean;
  /** Makes the service start at each login, and starts it afresh. */
  register(): void | Promise<void>;
  /** Stops the service and takes it out of the login. It need not be registered. */
  unregister(): void | Promise<void>;
  start(): void;
  stop(): void | Promise<void>;
  advice(accountsInKeychain: string[]): string[];
}

export const RESTART_SECONDS = 10;
/** Longer than the agent gives itself to stop. */
export const STOP_SECONDS = 20;

function execute(program: string, args: string[]): SpawnSyncReturns<string> {
  return spawnSync(program, args, { encoding: 'utf8', windowsHide: true, timeout: 3 * STOP_SECONDS * 1000 });
}

export function succeeds(program: string, ...args: string[]): boolean {
  return execute(program, args).status === 0;
}

export function demand(program: string, ...args: string[]): void {
  const { status, stderr, error } = execute(program, args);
  if (status === 0) return;
  const cause = error?.message ?? (stderr.trim().replace(/\s+/g, ' ') || `exit code ${status}`);
  throw new JuncoError(`"${program} ${args.join(' ')}" failed (${cause}); mend that, or use "junco run" instead.`);
}

export function xmlText(text: string): string {
  return text.replace(/[&<>\r]/g, (character) => `&#${character.charCodeAt(0)};`);
}
