import { chmodSync, constants, copyFileSync, existsSync, mkdtempSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { JuncoError, messageOf } from '../../shared/errors.ts';
import { isExplicit } from '../../shared/verdict.ts';
import type { ReplacedLesson } from './history.ts';
import { codeOf } from './json-file.ts';
import { Ledger } from './ledger.ts';
import { Lessons } from './lessons.ts';
import type { Stores } from './stores.ts';

// A backup is a ledger without the tables that belong to one machine's view of a server, plus the settings.
// It therefore goes through the same migrations as a ledger.

const LOCAL_TABLES = ['places', 'folders', 'tracks', 'moves', 'deferred'];

/** Beside the ledger, where only the person can read. */
function withScratch<Result>(ledgerPath: string, work: (path: string) => Result): Result {
  const folder = mkdtempSync(join(dirname(ledgerPath), 'backup-'));
  try {
    return work(join(folder, 'backup.sqlite'));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

export interface BackupJob {
  ledgerPath: string;
  settings: object;
  path: string;
}

/** Returns the number of lessons in it. */
export function writeBackup({ ledgerPath, settings, path }: BackupJob): number {
  if (existsSync(path)) throw new JuncoError(`${path} already exists; choose a name that is not in use.`);
  return withScratch(ledgerPath, (scratch) => {
    const ledger = Ledger.open(ledgerPath, { readOnly: true });
    try {
      ledger.run('VACUUM INTO ?', scratch);
    } finally {
      ledger.close();
    }
    const copy = Ledger.open(scratch);
    try {
      for (const table of LOCAL_TABLES) copy.run(`DELETE FROM ${table}`);
      copy.run('CREATE TABLE settings AS SELECT ? AS json', JSON.stringify(settings));
      copy.run('VACUUM');
      copy.get('PRAGMA journal_mode = DELETE');
      const { ham, spam } = new Lessons(copy).counts();
      chmodSync(scratch, 0o600);
      try {
        copyFileSync(scratch, path, constants.COPYFILE_EXCL);
      } catch (error) {
        throw new JuncoError(`Cannot write ${path} (${codeOf(error) ?? messageOf(error)}); choose another place.`);
      }
      return ham + spam;
    } finally {
      copy.close();
    }
  });
}

/** Adds a backup to what the stores hold, and returns the number of lessons that were new. */
export function restoreBackup(
  stores: Stores,
  path: string,
  readSettings: (settings: unknown) => { addedAccounts: string[]; save: () => void },
): number {
  return withScratch(stores.ledger.path, (scratch) => {
    let backup: Ledger | undefined;
    try {
      copyFileSync(path, scratch);
      chmodSync(scratch, 0o600);
      backup = Ledger.open(scratch);
      backup.verify();
      backup.get('SELECT json FROM settings');
    } catch (error) {
      backup?.close();
      if (codeOf(error) === 'ENOENT') throw new JuncoError(`There is no file ${path}; check the path.`);
      if (/newer Junco/.test(messageOf(error))) throw new JuncoError(messageOf(error).replace(scratch, path));
      throw new JuncoError(`${path} is damaged or is no Junco backup; give a file that "junco backup" wrote.`);
    }
    try {
      const source = backup;
      return stores.ledger.transaction(() => {
        const { addedAccounts, save } = readSettings(
          JSON.parse(source.get<{ json: string }>('SELECT json FROM settings')?.json ?? '{}'),
        );
        const added = merge(source, stores, addedAccounts);
        save();
        return added;
      });
    } finally {
      backup.close();
    }
  });
}

function merge(backup: Ledger, { ledger, lessons, accounts }: Stores, addedAccounts: string[]): number {
  const historyIdOf = mergeHistory(backup, ledger);
  const news = new Lessons(backup).after(0).filter(({ identity, origin }) => {
    const here = lessons.find(identity);
    return !here || (isExplicit(origin) && !isExplicit(here.origin));
  });
  for (const row of news) lessons.put({ ...row, historyId: historyIdOf(row.historyId) });
  lessons.prune();
  for (const table of ['marks', 'ownAddresses', 'sentIds']) {
    for (const row of backup.all<Record<string, string | number | null>>(`SELECT * FROM ${table}`)) {
      if (typeof row.historyId === 'number') row.historyId = historyIdOf(row.historyId);
      const values = Object.values(row);
      ledger.run(`INSERT OR IGNORE INTO ${table} VALUES (${values.map(() => '?').join()})`, ...values);
    }
  }
  // The order of a sender's events decides their standing, and the backup's are the older ones.
  const first = Math.min(0, ledger.get<{ id: number | null }>('SELECT min(id) id FROM senders')?.id ?? 0);
  const events = backup
    .all<{ address: string; kind: string; historyId: number | null }>('SELECT * FROM senders ORDER BY id DESC')
    .filter(({ address, kind }) => !ledger.has('SELECT 1 FROM senders WHERE address = ? AND kind = ?', address, kind));
  for (const [index, { address, kind, historyId }] of events.entries()) {
    ledger.run('INSERT INTO senders VALUES (?, ?, ?, ?)', first - 1 - index, address, kind, historyIdOf(historyId));
  }
  // A backup of format 2 lists no accounts, but its lessons name those that were trained.
  const trained = `SELECT name, moved FROM accounts WHERE trained UNION ALL
    SELECT DISTINCT account, 0 FROM lessons WHERE account IS NOT NULL AND account NOT IN (SELECT name FROM accounts)`;
  for (const { name, moved } of backup.all<{ name: string; moved: number }>(trained)) {
    if (addedAccounts.includes(name)) accounts.update(name, { trained: true, moved });
  }
  return news.length;
}

/** Adds the entries that the ledger lacks, and gives the id that each of the backup's has there. */
function mergeHistory(backup: Ledger, ledger: Ledger): (id: number | null) => number | null {
  type Entry = { id: number; at: number; kind: string; identity: string | null; replaced: string };
  const keyOf = ({ at, kind, identity }: Entry): string => `${at} ${kind} ${identity}`;
  const here = new Map(
    ledger.all<Entry>('SELECT id, at, kind, identity FROM history').map((row) => [keyOf(row), row.id]),
  );
  const ids = new Map<number | null, number>();
  const idOf = (id: number | null): number | null => ids.get(id) ?? null;
  for (const entry of backup.all<Entry>('SELECT * FROM history ORDER BY id')) {
    const before = JSON.parse(entry.replaced) as ReplacedLesson | null;
    const replaced = JSON.stringify(before && { ...before, historyId: idOf(before.historyId) });
    ids.set(entry.id, here.get(keyOf(entry)) ?? ledger.put('history', { ...entry, id: null, replaced }));
  }
  for (const row of backup.all<{ withdrawnBy: number; historyId: number | null }>('SELECT * FROM withdrawn')) {
    ledger.put('withdrawn', { ...row, withdrawnBy: idOf(row.withdrawnBy), historyId: idOf(row.historyId) });
  }
  return idOf;
}
