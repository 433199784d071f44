import { DAY } from '../../shared/time.ts';
import type { Doubt, Verdict } from '../../shared/verdict.ts';
import type { Envelope } from '../mail/document.ts';
import type { Track } from '../policy/track.ts';
import type { Ledger } from './ledger.ts';

export const TRACK_DAYS = 90;
export const TRACK_LIMIT = 200_000;

export interface StoredTrack extends Track {
  identity: string;
  account: string;
  /** What it scored on arrival. */
  value: number | null;
  verdict: Verdict | null;
  sender: string | null;
  subject: string | null;
}

/** `rescued` bars moving a message, and `undone` bars implicit lessons about it. Neither is ever dropped. */
export type Mark = 'rescued' | 'undone';

/** What is remembered of each message, apart from its places and its lesson. */
export class Tracks {
  constructor(private readonly ledger: Ledger) {}

  /** One for each account that has seen the message. */
  of(identity: string): StoredTrack[] {
    return this.where('identity = ?', identity);
  }

  find(identity: string, account: string): StoredTrack | null {
    return this.where('identity = ? AND account = ?', identity, account)[0] ?? null;
  }

  withMessageId(messageId: string): StoredTrack[] {
    return this.where('messageId = ?', messageId);
  }

  /** The UIDs in Junk of Junco's own moves that the person has not opened. */
  unopenedMoves(junkId: number, account: string): { uid: number; identity: string }[] {
    const sql = `SELECT uid, identity FROM places CROSS JOIN tracks USING (identity)
      WHERE folderId = ? AND account = ? AND doubt = 'moved'`;
    return this.ledger.all(sql, junkId, account);
  }

  setDoubt(identity: string, account: string, doubt: Doubt | null): void {
    this.ledger.run('UPDATE tracks SET doubt = ? WHERE identity = ? AND account = ?', doubt, identity, account);
  }

  newInJunk(account: string): string[] {
    const sql = 'SELECT identity FROM tracks INDEXED BY tracksNewInJunk WHERE account = ? AND newInJunk';
    return this.ledger.all<{ identity: string }>(sql, account).map(({ identity }) => identity);
  }

  clearNewInJunk(identities: string[], account: string): void {
    if (identities.length === 0) return;
    const sql = 'UPDATE tracks SET newInJunk = 0 WHERE identity IN (SELECT value FROM json_each(?)) AND account = ?';
    this.ledger.run(sql, JSON.stringify(identities), account);
  }

  unsettled(account: string): StoredTrack[] {
    return this.where('account = ? AND NOT settled', account);
  }

  /** A message that changes sides leaves the review list. */
  put(identity: string, account: string, track: Track): void {
    const { side, since, firstSeen, placedBy, junkAccount, delivered, staleKeyword, settled, newInJunk } = track;
    const columns = 'side, since, firstSeen, placedBy, junkAccount, delivered, staleKeyword, settled, newInJunk';
    const values = '?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11';
    this.ledger.run(
      `INSERT INTO tracks (identity, account, ${columns}) VALUES (?1, ?2, ${values})
       ON CONFLICT DO UPDATE SET (${columns}) = (${values}), doubt = iif(side = ?3, doubt, NULL)`,
      identity,
      account,
      side,
      since,
      firstSeen,
      placedBy,
      junkAccount,
      ...[delivered, staleKeyword, settled, newInJunk].map(Number),
    );
  }

  /** Keeps the first verdict that the message got. */
  describe(identity: string, account: string, envelope: Envelope, value: number | null, verdict: Verdict | null): void {
    this.ledger.run(
      `UPDATE tracks SET value = ?, verdict = ?, messageId = ?, sender = ?, subject = ?
       WHERE identity = ? AND account = ? AND verdict IS NULL`,
      value,
      verdict,
      envelope.messageId,
      envelope.sender,
      envelope.subject,
      identity,
      account,
    );
  }

  /** For a message that first training described without a verdict. */
  noteLegitimate(identity: string, account: string, value: number): void {
    this.ledger.run(
      "UPDATE tracks SET value = ?, verdict = 'ham', doubt = 'junked' WHERE identity = ? AND account = ?",
      value,
      identity,
      account,
    );
  }

  settle(identity: string, account: string): void {
    this.ledger.run('UPDATE tracks SET settled = 1 WHERE identity = ? AND account = ?', identity, account);
  }

  mark(identity: string, mark: Mark): void {
    this.ledger.run('INSERT OR IGNORE INTO marks VALUES (?, ?)', identity, mark);
  }

  isMarked(identity: string, mark: Mark): boolean {
    return this.ledger.has('SELECT 1 FROM marks WHERE identity = ? AND mark = ?', identity, mark);
  }

  /** Mail that is still in Junk is remembered however old it is, since it may yet be rescued. */
  prune(now: number): void {
    const sql = 'SELECT since FROM tracks ORDER BY since DESC LIMIT 1 OFFSET ?';
    const overflow = this.ledger.get<{ since: number }>(sql, TRACK_LIMIT)?.since ?? 0;
    this.ledger.run(
      `DELETE FROM tracks WHERE since <= ? AND NOT EXISTS (
         SELECT 1 FROM places CROSS JOIN folders ON id = folderId WHERE places.identity = tracks.identity AND role = 'junk')`,
      Math.max(now - TRACK_DAYS * DAY, overflow),
    );
    this.ledger.run('DELETE FROM places WHERE identity NOT IN (SELECT identity FROM tracks)');
  }

  private where(condition: string, ...values: string[]): StoredTrack[] {
    return this.ledger.all<StoredTrack>(`SELECT * FROM tracks WHERE ${condition}`, ...values).map((row) => ({
      ...row,
      delivered: Boolean(row.delivered),
      staleKeyword: Boolean(row.staleKeyword),
      settled: Boolean(row.settled),
      newInJunk: Boolean(row.newInJunk),
    }));
  }
}
