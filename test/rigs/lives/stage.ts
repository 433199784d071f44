import type { Login } from '../../../scripts/rigs/mail-client.ts';

export interface Place {
  folder: string;
  uid: number;
}

export interface Held extends Place {
  digest: string;
  flags: string[];
}

export const FOLDERS = { Junk: '\\Junk', Sent: '\\Sent', Trash: '\\Trash', Projects: null, Backup: null };

/** A server with those folders, as everyone but Junco uses it. */
export interface Stage {
  login: Login;
  /** The server's clock. */
  now(): number;
  /** Moves that clock on, where it can be moved. No timer fires. */
  skipTime(ms: number): void;
  /** Lets time pass for Junco's timers too. Missing where they are real, and too slow to wait for. */
  runTimers?(ms: number): Promise<void>;
  /** Without virtual folders. */
  contents(): Promise<Held[]>;
  junkUidNext(): Promise<number>;
  append(folder: string, raw: Buffer, flags: string[]): Promise<void>;
  copy(place: Place, to: string): Promise<void>;
  move(place: Place, to: string): Promise<void>;
  flag(place: Place, flag: string): Promise<void>;
  expunge(place: Place): Promise<void>;
  rename(folder: string, to: string): Promise<void>;
  skipJunkUids(count: number): Promise<void>;
  close(): Promise<void>;
}
