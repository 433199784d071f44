import { DatabaseSync } from '@photostructure/sqlite';
import { JuncoError, messageOf } from '../../shared/errors.ts';
import { FILINGS, type Filing } from '../policy/filing.ts';

const TRIM_EVERY = 2000;

export interface Spooled {
  identity: string;
  filing: Filing;
  date: number;
  source: string;
  raw: Uint8Array;
}

/**
 * Holds the newest messages of each filing while an export is read, and one line for each of the others. SQLite keeps
 * it in a file that has no name, so it needs little memory and cannot be left behind.
 */
export class ImportSpool {
  private readonly database = new DatabaseSync('');
  private readonly note;
  private readonly hold;
  /** Older mail is no longer held. */
  private readonly oldest = new Map<Filing, number>();
  private added = 0;

  /** Filings without a limit are only counted. */
  constructor(private readonly limits: Partial<Record<Filing, number>>) {
    this.database.exec(`PRAGMA journal_mode = OFF; PRAGMA cache_size = -8000; BEGIN;
      CREATE TABLE mail (id INTEGER PRIMARY KEY, identity TEXT UNIQUE, rank INTEGER, date INTEGER);
      CREATE INDEX mailByDate ON mail (rank, date);
      CREATE TABLE held (id INTEGER PRIMARY KEY, source TEXT, raw BLOB)`);
    this.note = this.database.prepare(`INSERT INTO mail VALUES (NULL, ?, ?, ?)
      ON CONFLICT DO UPDATE SET rank = excluded.rank WHERE excluded.rank > rank RETURNING id`);
    this.hold = this.database.prepare('INSERT OR REPLACE INTO held VALUES (?, ?, ?)');
  }

  add({ identity, filing, date, source, raw }: Spooled): void {
    try {
      const [row] = this.note.all(identity, FILINGS.indexOf(filing), date) as { id: number }[];
      const isWanted = this.limits[filing] && date >= (this.oldest.get(filing) ?? -Infinity);
      if (row && isWanted) this.hold.run(row.id, source, raw);
      if (++this.added % TRIM_EVERY === 0) this.trim();
    } catch (error) {
      throw new JuncoError(`Cannot write a temporary file (${messageOf(error)}); free some space, or set TMPDIR.`);
    }
  }

  /** How many different messages there are. */
  count(filing: Filing): number {
    const sql = 'SELECT count(*) count FROM mail WHERE rank = ?';
    return (this.database.prepare(sql).all(FILINGS.indexOf(filing))[0] as { count: number }).count;
  }

  /** How many messages were further copies of another. */
  get copies(): number {
    return FILINGS.reduce((left, filing) => left - this.count(filing), this.added);
  }

  /** The ids of the newest that are held, up to the limit. */
  newest(filing: Filing): number[] {
    const sql = 'SELECT id FROM mail JOIN held USING (id) WHERE rank = ? ORDER BY date DESC, id DESC LIMIT ?';
    const rows = this.database.prepare(sql).all(FILINGS.indexOf(filing), this.limits[filing] ?? 0);
    return (rows as { id: number }[]).map(({ id }) => id);
  }

  *messages(ids: number[]): Generator<Pick<Spooled, 'source' | 'raw'>> {
    const read = this.database.prepare('SELECT source, raw FROM held WHERE id = ?');
    for (const id of ids) yield read.all(id)[0] as Pick<Spooled, 'source' | 'raw'>;
  }

  close(): void {
    this.database.close();
  }

  /** Keeps twice the limit, since some of them may yet turn up in Junk or Trash. */
  private trim(): void {
    const beyond = 'FROM mail JOIN held USING (id) WHERE rank = ? ORDER BY date DESC, id DESC LIMIT -1 OFFSET ?';
    const dropped = this.database.prepare(`SELECT id, date ${beyond}`);
    const drop = this.database.prepare('DELETE FROM held WHERE id = ?');
    for (const [filing, limit] of Object.entries(this.limits) as [Filing, number][]) {
      const rows = dropped.all(FILINGS.indexOf(filing), 2 * limit) as { id: number; date: number }[];
      for (const { id } of rows) drop.run(id);
      if (rows[0]) this.oldest.set(filing, rows[0].date);
    }
  }
}
