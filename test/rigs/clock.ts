import { renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { vi } from 'vitest';
import { makeTemporaryFolder, removeFolder } from '../../scripts/rigs/system.ts';

/** Sets back the clock of every command launched from now on. Start in the past: Dovecot takes no future dates. */
export function setClockBack(ms: number) {
  const folder = makeTemporaryFolder('clock');
  const file = join(folder, 'shift');
  let shift = -ms;
  function advance(by: number) {
    shift += by;
    writeFileSync(`${file}.new`, String(shift));
    renameSync(`${file}.new`, file);
  }
  advance(0);
  vi.stubEnv('CLOCK_SHIFT_FILE', file);
  vi.stubEnv('NODE_OPTIONS', `--import=${new URL('shifted-clock.mjs', import.meta.url).href}`);
  return {
    advance,
    now: () => new Date(Date.now() + shift),
    close() {
      vi.unstubAllEnvs();
      removeFolder(folder);
    },
  };
}
