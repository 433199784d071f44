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

  /** Its lessons, history and marks stay. */
  remove(name: string): void {
    this.ledger.run('DELETE FROM accounts WHERE name = ?', name);
    for (const table of ['folders', 'tracks', 'moves', 'deferred'])
      this.ledger.run(`DELETE FROM ${table} WHERE account = ?`, name);
  }
}
