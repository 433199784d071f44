import { vi } from 'vitest';
import { MemoryServer } from '../memory-server.ts';
import { digestOf, READER } from '../messages.ts';
import type { Setup } from './life.ts';
import { FOLDERS, type Stage } from './stage.ts';

const ALL_MAIL = 'Everything';
const BEGINNING = Date.UTC(2026, 0, 5, 9);

export async function memoryStage(setup: Setup): Promise<Stage> {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] });
  let skipped = 0;
  const server = new MemoryServer({
    capabilities: ['UIDPLUS', ...(setup.move === 'missing' ? [] : ['MOVE']), ...(setup.within ? ['WITHIN'] : [])],
    mailboxes: FOLDERS,
    keywords: setup.keywords,
    uidStep: setup.skipsUids ? 2 : 1,
    atomicMove: setup.move === 'atomic',
    allMail: setup.allMail ? ALL_MAIL : undefined,
    now: () => BEGINNING + skipped + Math.round(performance.now()),
  });
  return {
    login: { host: 'localhost', port: server.port, user: READER, password: '' },
    now: server.now,
    skipTime: (ms) => void (skipped += ms),
    runTimers: async (ms) => void vi.advanceTimersByTime(ms),
    contents: async () =>
      server.folders
        .filter(({ path }) => path !== ALL_MAIL)
        .flatMap(({ path, mail }) =>
          mail.map(({ uid, raw, flags }) => ({ folder: path, uid, digest: digestOf(raw), flags: [...flags].sort() })),
        ),
    junkUidNext: async () => server.folder('Junk').uidNext,
    append: async (folder, raw, flags) => void server.append(folder, raw, flags),
    copy: async ({ folder, uid }, to) => void server.copy(folder, uid, to),
    move: async ({ folder, uid }, to) => void server.move(folder, uid, to),
    flag: async ({ folder, uid }, flag) => server.store(folder, uid, 'add', [flag]),
    expunge: async ({ folder, uid }) => server.expunge(folder, uid),
    rename: async (folder, to) => void (server.folder(folder).path = to),
    skipJunkUids: async (count) => server.skipUids('Junk', count),
    async close() {
      server.close();
      vi.useRealTimers();
    },
  };
}
