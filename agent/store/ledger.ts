import { existsSync } from 'node:fs';
import { JuncoError, messageOf } from '../../shared/errors.ts';
import { Lessons } from './lessons.ts';
import { FIRST_WITH_CORRESPONDENTS, MIGRATIONS } from './schema.ts';
import { type Database, openDatabase, type Statement } from './sqlite.ts';

type Value = string | number | null | Uint8Array;
/** The one row that describes the ledger as a whole. */
type StateColumn = 'ledgerId' | 'revision' | 'lastRemoval' | 'upkeepAt' | 'addOnHeardAt' | 'expectedCatch';

/** The SQLite database. The modules beside this one each keep some of its tables. */
export class Ledger {
  private readonly statements = new Map<string, Statement>();
  private inTransaction = false;

  private constructor(
    private readonly database: Database,
    readonly path: string,
    private readonly readOnly: boolean,
  ) {}

  static open(path: string, { readOnly = false } = {}): Ledger {
    let database: Database | undefined;
    try {
      database = openDatabase(path, { readOnly: readOnly && existsSync(path) });
      const ledger = new Ledger(database, path, readOnly);
      const version = ledger.get<{ user_version: number }>('PRAGMA user_version')?.user_version ?? 0;
      if (version > MIGRATIONS.length) {
        throw new JuncoError(`${path} was written by a newer Junco, so upgrade Junco to open it.`);
      }
      if (readOnly && version === MIGRATIONS.length) return ledger;
      if (readOnly) {
        ledger.close();
        database = undefined;
        return Ledger.open(path);
      }
      // Without secure_delete, a forgotten lesson would stay in the file's free pages.
      database.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON');
      database.exec('PRAGMA secure_delete = ON; PRAGMA journal_size_limit = 8000000');
      if (version < MIGRATIONS.length) ledger.migrate();
      return ledger;
    } catch (error) {
      database?.close();
      throw explain(error, path);
    }
  }

  private migrate(): void {
    this.transaction(() => {
      const version = this.get<{ user_version: number }>('PRAGMA user_version')?.user_version ?? 0;
      for (const migration of MIGRATIONS.slice(version)) this.database.exec(migration);
      if (version < FIRST_WITH_CORRESPONDENTS) new Lessons(this).indexAll();
      this.database.exec(`PRAGMA user_version = ${MIGRATIONS.length}`);
    });
  }

  get<Row>(sql: string, ...values: Value[]): Row | undefined {
    // `all` runs the statement to its end, which releases its read lock.
    return this.all<Row>(sql, ...values)[0];
  }

  all<Row>(sql: string, ...values: Value[]): Row[] {
    return this.use(sql, (statement) => statement.all(...values) as Row[]);
  }

  has(sql: string, ...values: Value[]): boolean {
    return this.get(sql, ...values) !== undefined;
  }

  run(sql: string, ...values: Value[]): { changes: number; id: number } {
    const { changes, lastInsertRowid } = this.use(sql, (statement) => statement.run(...values));
    return { changes: Number(changes), id: Number(lastInsertRowid) };
  }

  /** Adds a row whose keys name its columns, in place of any with the same key. Returns its id. */
  put(table: string, row: Record<string, Value>): number {
    const columns = Object.keys(row).map((column) => `"${column}"`);
    const sql = `INSERT OR REPLACE INTO ${table} (${columns.join()}) VALUES (${columns.map(() => '?').join()})`;
    return this.run(sql, ...Object.values(row)).id;
  }

  state(column: StateColumn): number {
    return this.get<{ value: number }>(`SELECT ${column} value FROM state`)?.value ?? 0;
  }

  setState(column: StateColumn, value: number): void {
    this.run(`UPDATE state SET ${column} = ?`, value);
  }

  /** All of `work` is stored or none of it. An inner call joins the outer one. */
  transaction<Result>(work: () => Result, mode: 'IMMEDIATE' | 'DEFERRED' = 'IMMEDIATE'): Result {
    if (this.inTransaction) return work();
    this.run(`BEGIN ${mode}`);
    this.inTransaction = true;
    try {
      const result = work();
      this.run('COMMIT');
      return result;
    } catch (error) {
      // SQLite rolls back by itself on a full disk.
      if (this.database.isTransaction) this.run('ROLLBACK');
      throw error;
    } finally {
      this.inTransaction = false;
    }
  }

  verify(): void {
    const verdict = this.get<{ quick_check: string }>('PRAGMA quick_check(1)')?.quick_check;
    if (verdict !== 'ok') throw damagedLedger(this.path);
  }

  /** Empties the write-ahead log, where deleted rows linger. */
  scrub(): void {
    this.get('PRAGMA wal_checkpoint(TRUNCATE)');
  }

  close(): void {
    try {
      // The library lets a connection linger until it is collected, so SQLite's own last checkpoint may never come.
      if (!this.readOnly) this.database.exec('PRAGMA busy_timeout = 0; PRAGMA wal_checkpoint(TRUNCATE)');
    } catch {
      // On a full disk the write-ahead log keeps what it holds.
    }
    this.database.close();
  }

  private use<Result>(sql: string, work: (statement: Statement) => Result): Result {
    try {
      let statement = this.statements.get(sql);
      if (!statement) {
        statement = this.database.prepare(sql);
        this.statements.set(sql, statement);
      }
      return work(statement);
    } catch (error) {
      throw explain(error, this.path);
    }
  }
}

export function damagedLedger(path: string): JuncoError {
  return new JuncoError(
    `${path} is damaged and was left as it is; move it aside with any -wal file, then use "junco restore" on a backup or let Junco learn afresh.`,
  );
}

/** Goes by SQLite's fixed wording, since the library gives no code for a failure to prepare a statement. */
function explain(error: unknown, path: string): unknown {
  if (error instanceof JuncoError) return error;
  const said = messageOf(error);
  if (/image is malformed|malformed database|not a database|unsupported file format/.test(said))
    return damagedLedger(path);
  if (/disk is full|disk I\/O error/.test(said)) {
    return new JuncoError(`Cannot write ${path} (${said}); free some disk space, and nothing is lost.`);
  }
  if (/readonly database|unable to open database/.test(said)) {
    return new JuncoError(`Cannot use ${path} (${said}); check its owner and permissions.`);
  }
  if (/database is locked/.test(said)) {
    return new JuncoError(`Another program is holding ${path}; close it and try again.`);
  }
  return error;
}
