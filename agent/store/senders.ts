import type { OwnAddress, WhitelistEntry } from '../../shared/replies.ts';
import { isSameCorrespondent, mailboxOf } from '../policy/entries.ts';
import { Blocks } from './blocks.ts';
import type { Ledger } from './ledger.ts';

export const SENT_ID_LIMIT = 50_000;

type Source = Exclude<WhitelistEntry['source'], 'typed'>;

/** `junked` and `removed` hold back the sender's learned entries until a later `rescue`. */
export type SenderEvent = Source | 'junked' | 'removed';

const OUTLAST_IMPORT = 'ON CONFLICT DO UPDATE SET historyId = NULL WHERE excluded.historyId IS NULL';
const SOURCES = "kind IN ('sent', 'address-book', 'imported', 'rescue')";
const sinceRescue = (kinds: string): string => `
  coalesce(max(CASE WHEN kind IN (${kinds}) THEN id END) IS max(CASE WHEN kind IN (${kinds}, 'rescue') THEN id END)
  AND max(kind IN (${kinds})), 0)`;

/** The learned whitelist, kept as events so that an undo only has to drop its own, and what Sent says of the person. */
export class Senders {
  readonly blocks: Blocks;

  constructor(private readonly ledger: Ledger) {
    this.blocks = new Blocks(ledger);
  }

  record(address: string, kind: SenderEvent, historyId: number | null = null): void {
    this.ledger.run('INSERT INTO senders VALUES (NULL, ?, ?, ?)', address, kind, historyId);
  }

  /** Says whether the address had been imported. */
  dropImported(address: string): boolean {
    return this.ledger.run("DELETE FROM senders WHERE address = ? AND kind = 'imported'", address).changes > 0;
  }

  /** What only an import recorded is recorded again, so that it outlasts the import's undo. */
  recordOnce(address: string, kind: Source, importId: number | null = null): void {
    const sql = 'SELECT 1 FROM senders WHERE address = ? AND kind = ? AND (historyId IS NULL OR ?)';
    if (!this.ledger.has(sql, address, kind, Number(importId !== null))) this.record(address, kind, importId);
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

  /** The learned entry for a sender, under any spelling. Junking one spelling holds back the others for that sender. */
  entryFor(sender: string): { entry: string; suppressed: boolean } | null {
    if (this.allows(sender)) return { entry: sender, suppressed: false };
    const mailbox = mailboxOf(sender);
    const stem = mailbox.slice(0, mailbox.lastIndexOf('@')).replaceAll('.', '');
    // The stem goes on with + or @, and A is the character after both.
    const sql = `SELECT address, ${sinceRescue("'junked'")} junked FROM senders WHERE address IN
      (SELECT address FROM senders WHERE replace(address, '.', '') BETWEEN ? AND ?) GROUP BY address`;
    const spellings = this.ledger
      .all<{ address: string; junked: number }>(sql, `${stem}+`, `${stem}A`)
      .filter(({ address }) => isSameCorrespondent(address, sender));
    const found = spellings.find(({ address }) => this.allows(address) || this.isSuppressed(address));
    return found ? { entry: found.address, suppressed: spellings.some(({ junked }) => junked) } : null;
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
  noteSentFrom(address: string, importId: number | null = null): void {
    this.ledger.run(`INSERT INTO ownAddresses VALUES (?, 'sent', ?) ${OUTLAST_IMPORT}`, address, importId);
  }

  setOwnAddress(address: string, source: 'typed' | 'removed'): void {
    this.ledger.put('ownAddresses', { address, source });
  }

  hasSent(messageId: string): boolean {
    return this.ledger.has('SELECT 1 FROM sentIds WHERE messageId = ?', messageId);
  }

  addSent(messageId: string, importId: number | null = null): void {
    this.ledger.run(`INSERT INTO sentIds VALUES (?, ?) ${OUTLAST_IMPORT}`, messageId, importId);
  }

  prune(): void {
    this.ledger.run('DELETE FROM sentIds WHERE rowid <= (SELECT max(rowid) FROM sentIds) - ?', SENT_ID_LIMIT);
  }
}
