import type { OwnAddress, WhitelistEntry } from '../../shared/replies.ts';
import type { Ledger } from './ledger.ts';

export const SENT_ID_LIMIT = 50_000;

type Source = Exclude<WhitelistEntry['source'], 'typed'>;

/** `junked` and `removed` hold back the sender's learned entries until a later `rescue`. */
export type SenderEvent = Source | 'junked' | 'removed';

const SOURCES = "kind IN ('sent', 'address-book', 'rescue')";
const sinceRescue = (kinds: string): string => `
  coalesce(max(CASE WHEN kind IN (${kinds}) THEN id END) IS max(CASE WHEN kind IN (${kinds}, 'rescue') THEN id END)
  AND max(kind IN (${kinds})), 0)`;

/** The learned whitelist, kept as events so that an undo only has to drop its own, and what Sent says of the person. */
export class Senders {
  constructor(private readonly ledger: Ledger) {}

  record(address: string, kind: SenderEvent, historyId: number | null = null): void {
    this.ledger.run('INSERT INTO senders VALUES (NULL, ?, ?, ?)', address, kind, historyId);
  }

  recordOnce(address: string, kind: Source): void {
    if (!this.ledger.has('SELECT 1 FROM senders WHERE address = ? AND kind = ?', address, kind)) {
      this.record(address, kind);
    }
  }

  replaceAddressBook(addresses: ReadonlySet<string>): void {
    this.ledger.transaction(() => {
      this.ledger.run("DELETE FROM senders WHERE kind = 'address-book'");
      for (const address of addresses) this.record(address, 'address-book');
    });
  }

  undo(historyId: number): void {
    this.ledger.run('DELETE FROM senders WHERE historyId = ?', historyId);
  }

  allows(address: string): boolean {
    const sql = `SELECT 1 FROM senders WHERE address = ? GROUP BY address
      HAVING max(${SOURCES}) AND NOT (${sinceRescue("'junked', 'removed'")})`;
    return this.ledger.has(sql, address);
  }

  /** It would be allowed, had the person not junked its mail. */
  isSuppressed(address: string): boolean {
    const sql = `SELECT 1 FROM senders WHERE address = ? GROUP BY address
      HAVING max(${SOURCES}) AND ${sinceRescue("'junked'")} AND NOT (${sinceRescue("'removed'")})`;
    return this.ledger.has(sql, address);
  }

  list(): WhitelistEntry[] {
    const sql = `SELECT address entry, max(CASE WHEN ${SOURCES} THEN kind END) source, ${sinceRescue("'junked'")} suppressed
      FROM senders GROUP BY address HAVING source IS NOT NULL AND NOT (${sinceRescue("'removed'")}) ORDER BY address`;
    return this.ledger.all<WhitelistEntry>(sql).map((row) => ({ ...row, suppressed: Boolean(row.suppressed) }));
  }

  ownAddresses(): OwnAddress[] {
    return this.ledger.all("SELECT address, source FROM ownAddresses WHERE source <> 'removed'");
  }

  /** An address that the person removed stays removed. */
  noteSentFrom(address: string): void {
    this.ledger.run("INSERT OR IGNORE INTO ownAddresses VALUES (?, 'sent')", address);
  }

  setOwnAddress(address: string, source: 'typed' | 'removed'): void {
    this.ledger.put('ownAddresses', { address, source });
  }

  hasSent(messageId: string): boolean {
    return this.ledger.has('SELECT 1 FROM sentIds WHERE messageId = ?', messageId);
  }

  addSent(messageId: string): void {
    this.ledger.run('INSERT OR IGNORE INTO sentIds VALUES (?)', messageId);
  }

  prune(): void {
    this.ledger.run('DELETE FROM sentIds WHERE rowid <= (SELECT max(rowid) FROM sentIds) - ?', SENT_ID_LIMIT);
  }
}
