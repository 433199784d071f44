import { appendFileSync, renameSync, statSync } from 'node:fs';
import { printable } from '../shared/wording.ts';
import type { Home } from './store/home.ts';

export type Log = (line: string) => void;

export const LOG_FILE_BYTES = 1 << 20;
const LINE_CHARACTERS = 2000;

/** Logs to stderr and to a file. A full file becomes `.1`, replacing the one before it. */
export function createLog(home: Home, echo: Log = (line) => console.error(line)): Log {
  return (line) => {
    const stamped = `${new Date().toISOString()} ${printable(line.slice(0, LINE_CHARACTERS))}`;
    echo(stamped);
    try {
      const size = statSync(home.log, { throwIfNoEntry: false })?.size ?? 0;
      if (size >= LOG_FILE_BYTES) renameSync(home.log, `${home.log}.1`);
      appendFileSync(home.log, `${stamped}\n`, { mode: 0o600 });
    } catch {
      // A log that cannot be written must not stop the filter.
    }
  };
}
