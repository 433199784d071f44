import type { FolderRoles } from '../../shared/replies.ts';
import type { Ledger } from './ledger.ts';

export interface AccountRecord {
  trained: boolean;
  moved: number;
  /** Kept so that `status` can name it after the agent has stopped. */
  problem: string | null;
  roles: FolderRoles;
  implicitLessonsAt: number;
  /** The newest INTERNALDATE seen, which is by the server's clock. */
  newestDate: number;
  /** Spam that stayed because it was read, since the last that moved. */
  readSpamInARow: number;
  /** The last spam was moved by the agent on another computer. */
  standingBy: boolean;
}

const BLANK: AccountRecord = {
  trained: false,
  moved: 0,
  problem: null,
  roles: { junk: null, sent: null, trash: null, watched: [] },
  implicitLessonsAt: 0,
  newestDate: 0,
  readSpamInARow: 0,
  standingBy: false,
};

/** What Junco has found out about each account. What the person chose is in the settings. */
export class Accounts {
  constructor(private readonly ledger: Ledger) {}

  find(name: string): AccountRecord {
    type Row = Omit<AccountRecord, 'roles'> & { roles: string | null };
    const row = this.ledger.get<Row>(`SELECT ${Object.keys(BLANK).join()} FROM accounts WHERE name = ?`, name);
    if (!row) return BLANK;
    const roles = row.roles ? JSON.parse(row.roles) : BLANK.roles;
    return { ...row, roles, trained: Boolean(row.trained), standingBy: Boolean(row.standingBy) };
  }

  update(name: string, changes: Partial<AccountRecord>): void {
    const before = this.find(name);
    const after = { ...before, ...changes };
    if (JSON.stringify(after) === JSON.stringify(before)) return;
    const { roles, trained, standingBy } = after;
    this.ledger.put('accounts', {
      name,
      ...after,
      roles: JSON.stringify(roles),
      trained: +trained,
      standingBy: +standingBy,
    });
  }

  count(name: string, column: 'moved' | 'readSpamInARow', more = 1): void {
    this.update(name, { [column]: this.find(name)[column] + more });
  }

  /** Safe to repeat. */
  rename(from: string, to: string): void {
    const { ledger } = this;
    const naming = `SELECT tables.name FROM sqlite_schema tables, pragma_table_info(tables.name) columns
      WHERE tables.type = 'table' AND columns.name = 'account'`;
    ledger.transaction(() => {
      ledger.run('UPDATE OR REPLACE accounts SET name = ? WHERE name = ?', to, from);
      for (const { name } of ledger.all<{ name: string }>(naming))
        ledger.run(`UPDATE OR REPLACE ${name} SET account = ? WHERE account = ?`, to, from);
      ledger.run('UPDATE tracks SET junkAccount = ? WHERE junkAccount = ?', to, from);
      ledger.run(
        "UPDATE moves SET plan = json_replace(plan, '$.entry.account', ?) WHERE plan ->> '$.entry.account' = ?",
        to,
        from,
      );
      // The model keeps each account's threshold under its name, so it must be rebuilt as after a removal.
      ledger.run('UPDATE state SET revision = revision + 1, lastRemoval = revision + 1');
    });
  }

  /** Its lessons, history and marks stay. */
  remove(name: string): void {
    this.ledger.run('DELETE FROM accounts WHERE name = ?', name);
    for (const table of ['folders', 'tracks', 'moves', 'deferred'])
      this.ledger.run(`DELETE FROM ${table} WHERE account = ?`, name);
  }
}
