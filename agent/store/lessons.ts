import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { isExplicit, type Label, type Origin } from '../../shared/verdict.ts';
import type { Lesson } from '../classify/lesson.ts';
import type { Document } from '../mail/document.ts';
import { Correspondents } from './correspondents.ts';
import type { Ledger } from './ledger.ts';

export const LESSON_LIMIT = 30_000;
const LESSONS_OF_SENDER = 50;

export interface LessonRow {
  /** Rises with every change to the lessons, so a model can tell which ones it has. */
  revision: number;
  identity: string;
  label: Label;
  origin: Origin;
  account: string | null;
  date: number;
  sender: string | null;
  /** The history entry that gave the label. First training writes none. */
  historyId: number | null;
  document: Uint8Array;
}

export interface Removal {
  row: LessonRow;
  revision: number;
}

export function packDocument(document: Document): Uint8Array {
  return deflateRawSync(JSON.stringify(document), { level: 3 });
}

export const unpackDocument = (packed: Uint8Array): Document =>
  JSON.parse(inflateRawSync(packed).toString()) as Document;

export function toLesson({ identity, label, origin, account, date, document }: LessonRow): Lesson {
  return {
    identity,
    label,
    explicit: isExplicit(origin),
    correction: origin === 'drag' || origin === 'button',
    account,
    date,
    get document(): Document {
      return unpackDocument(document);
    },
  };
}

export class Lessons {
  /** What this process removed, kept until a rebuild has caught up, so that the live model can unlearn it. */
  removals: Removal[] = [];
  readonly correspondents: Correspondents;

  constructor(private readonly ledger: Ledger) {
    this.correspondents = new Correspondents(ledger);
  }

  get revision(): number {
    return this.ledger.state('revision');
  }

  get lastRemoval(): number {
    return this.ledger.state('lastRemoval');
  }

  find(identity: string): LessonRow | undefined {
    return this.ledger.get('SELECT * FROM lessons WHERE identity = ?', identity);
  }

  after(revision: number): LessonRow[] {
    return this.ledger.all('SELECT * FROM lessons WHERE revision > ? ORDER BY revision', revision);
  }

  counts(): Record<Label, number> {
    const rows = this.ledger.all<{ label: Label; n: number }>('SELECT label, count(*) n FROM lessons GROUP BY label');
    return { ham: 0, spam: 0, ...Object.fromEntries(rows.map(({ label, n }) => [label, n])) };
  }

  labelOf(identity: string): Pick<LessonRow, 'label' | 'origin'> | undefined {
    return this.ledger.get('SELECT label, origin FROM lessons WHERE identity = ?', identity);
  }

  hasHamFrom(sender: string | null, exceptIdentity = ''): boolean {
    const sql = "SELECT 1 FROM lessons WHERE sender = ? AND label = 'ham' AND identity <> ? LIMIT 1";
    return this.ledger.has(sql, sender, exceptIdentity);
  }

  /** Among the lessons, or among the mail that was only seen. */
  knowsOtherMailFrom(sender: string | null, identity: string): boolean {
    const from = (table: string): string => `SELECT 1 FROM ${table} WHERE sender = ?1 AND identity <> ?2`;
    return this.ledger.has(`${from('lessons')} UNION ALL ${from('tracks')} LIMIT 1`, sender, identity);
  }

  /** The spam that the person junked, and when, if history still has it. */
  junked(): { identity: string; at: number | null }[] {
    return this.ledger.all(`SELECT identity, (SELECT at FROM history WHERE id = historyId) at FROM lessons
      WHERE label = 'spam' AND origin IN ('drag', 'button')`);
  }

  /** The explicit lessons, newest first. A drag that left no mark on its sender is not sure to be the person's. */
  taughtOf(sender: string | null): { label: Label; isSure: boolean; document: Document }[] {
    const sql = `SELECT label, document,
      origin <> 'drag' OR EXISTS (SELECT 1 FROM senders WHERE senders.historyId = lessons.historyId
        AND kind IN ('junked', 'rescue')) isSure
      FROM lessons WHERE sender = ? AND origin IN ('drag', 'button', 'command') ORDER BY revision DESC LIMIT ?`;
    return this.ledger
      .all<Pick<LessonRow, 'label' | 'document'> & { isSure: number }>(sql, sender, LESSONS_OF_SENDER)
      .map(({ label, isSure, document }) => ({ label, isSure: Boolean(isSure), document: unpackDocument(document) }));
  }

  identities(column: 'sender' | 'account', value: string): string[] {
    const rows = this.ledger.all<{ identity: string }>(`SELECT identity FROM lessons WHERE ${column} = ?`, value);
    return rows.map(({ identity }) => identity);
  }

  put(row: Omit<LessonRow, 'revision'>): void {
    this.remove(row.identity);
    const { identity, label, origin, account, date, sender, historyId, document } = row;
    const values = [this.nextRevision(), identity, label, origin, account, date, sender, historyId, document];
    this.ledger.run('INSERT INTO lessons VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)', ...values);
    this.index(row);
  }

  indexAll(): void {
    const sql = "SELECT * FROM lessons WHERE revision > ? AND +label = 'ham' ORDER BY revision LIMIT 1";
    for (let row = this.ledger.get<LessonRow>(sql, -1); row; row = this.ledger.get(sql, row.revision)) this.index(row);
  }

  remove(identity: string): boolean {
    const row = this.find(identity);
    if (!row) return false;
    this.ledger.run('DELETE FROM lessons WHERE identity = ?', identity);
    this.removals.push({ row, revision: this.noteRemoval() });
    return true;
  }

  /** Removes a lesson, and keeps it aside for as long as the history entry `withdrawnBy` can be undone. */
  withdraw(identity: string, withdrawnBy: number): void {
    const columns = 'identity, label, origin, account, date, sender, historyId, document';
    this.ledger.run(
      `INSERT INTO withdrawn SELECT ?, ${columns} FROM lessons WHERE identity = ?`,
      withdrawnBy,
      identity,
    );
    this.remove(identity);
  }

  hasWithdrawn(withdrawnBy: number): boolean {
    return this.ledger.has('SELECT 1 FROM withdrawn WHERE withdrawnBy = ?', withdrawnBy);
  }

  reinstate(withdrawnBy: number): void {
    const row = this.ledger.get<LessonRow>('DELETE FROM withdrawn WHERE withdrawnBy = ? RETURNING *', withdrawnBy);
    if (row) this.put(row);
  }

  /** A rebuild must follow, as after `removeAll`. */
  removeImported(historyId: number): void {
    this.noteRemoval();
    this.ledger.run("DELETE FROM lessons WHERE origin = 'import' AND historyId = ?", historyId);
  }

  removeAll(): number {
    this.noteRemoval();
    return this.ledger.run('DELETE FROM lessons').changes;
  }

  /** The oldest implicit lessons of the fuller class go first, and corrections last. */
  prune(limit = LESSON_LIMIT): void {
    const counts = this.counts();
    if (counts.ham + counts.spam <= limit) return;
    type Candidate = Pick<LessonRow, 'identity' | 'label'>;
    for (const origins of ["'training', 'import', 'kept', 'provider'", "'command'", "'drag', 'button'"]) {
      const sql = `SELECT identity, label FROM lessons WHERE origin IN (${origins}) ORDER BY date DESC`;
      const queues: Record<Label, string[]> = { ham: [], spam: [] };
      for (const { identity, label } of this.ledger.all<Candidate>(sql)) queues[label].push(identity);
      while (counts.ham + counts.spam > limit && queues.ham.length + queues.spam.length > 0) {
        const label = queues.spam.length === 0 || (counts.ham >= counts.spam && queues.ham.length > 0) ? 'ham' : 'spam';
        this.remove(queues[label].pop() ?? '');
        counts[label]--;
      }
    }
  }

  private index({ identity, label, sender, document }: Omit<LessonRow, 'revision'>): void {
    if (label === 'ham' && sender !== null) this.correspondents.add(identity, sender, unpackDocument(document));
  }

  private nextRevision(): number {
    const revision = this.revision + 1;
    this.ledger.setState('revision', revision);
    return revision;
  }

  private noteRemoval(): number {
    const revision = this.nextRevision();
    this.ledger.setState('lastRemoval', revision);
    return revision;
  }
}
