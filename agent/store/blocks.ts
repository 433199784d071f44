import type { Document } from '../mail/document.ts';
import { JUNKED_IN_A_ROW } from '../policy/blocking.ts';
import type { Ledger } from './ledger.ts';
import { unpackDocument } from './lessons.ts';

/** `unblocked` ends all that went before it. A block is one `blocked` for each of its lessons, so any undo lifts it. */
type BlockEvent = 'issue' | 'strike' | 'blocked' | 'unblocked';

const STANDING = `NOT EXISTS (
  SELECT 1 FROM senders later WHERE later.address = event.address AND later.kind = 'unblocked' AND later.id > event.id)`;
const BLOCKED = `SELECT address FROM senders event WHERE kind = 'blocked' AND ${STANDING}`;
const ENOUGH = `GROUP BY address HAVING count(*) >= ${JUNKED_IN_A_ROW}`;
/** Junked mail that is younger than the sender's last good mail. */
const IN_A_ROW = `FROM senders event JOIN lessons ON sender = address AND label = 'spam' AND lessons.historyId = event.historyId
  WHERE kind IN ('issue', 'strike') AND ${STANDING}
  AND NOT EXISTS (SELECT 1 FROM lessons good WHERE good.sender = address AND good.label = 'ham' AND good.date >= lessons.date)`;

/** The blocks that come of junking. They are sender events, so that undoing a lesson drops its own. */
export class Blocks {
  constructor(private readonly ledger: Ledger) {}

  record(address: string, kind: BlockEvent, historyId: number | null = null): void {
    this.ledger.run('INSERT INTO senders VALUES (NULL, ?, ?, ?)', address, kind, historyId);
  }

  block(address: string, historyIds: number[]): void {
    for (const id of historyIds) {
      this.ledger.run("DELETE FROM senders WHERE historyId = ? AND kind = 'blocked'", id);
      this.record(address, 'blocked', id);
    }
  }

  lift(address: string, historyId: number | null = null): void {
    const sql = `SELECT 1 FROM senders event WHERE address = ? AND kind IN ('issue', 'strike', 'blocked') AND ${STANDING}`;
    if (this.ledger.has(sql, address)) this.record(address, 'unblocked', historyId);
  }

  has(address: string): boolean {
    return this.ledger.has(`${BLOCKED} AND address = ? ${ENOUGH}`, address);
  }

  list(): string[] {
    return this.ledger.all<{ address: string }>(`${BLOCKED} ${ENOUGH}`).map(({ address }) => address);
  }

  /** The last few of the sender's messages that were junked in a row. */
  junkedInARow(address: string): { historyId: number; kind: BlockEvent; document: Document }[] {
    const sql = `SELECT event.historyId, kind, document ${IN_A_ROW} AND address = ? ORDER BY event.id DESC LIMIT ?`;
    return this.ledger
      .all<{ historyId: number; kind: BlockEvent; document: Uint8Array }>(sql, address, JUNKED_IN_A_ROW)
      .map((row) => ({ ...row, document: unpackDocument(row.document) }));
  }

  /** The latest first. */
  oftenJunked(): string[] {
    const sql = `SELECT address ${IN_A_ROW} ${ENOUGH} ORDER BY max(event.id) DESC`;
    return this.ledger.all<{ address: string }>(sql).map(({ address }) => address);
  }
}
