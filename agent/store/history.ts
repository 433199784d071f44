import type { HistoryEntry } from '../../shared/replies.ts';
import type { Requests } from '../../shared/requests.ts';
import type { Ledger } from './ledger.ts';
import type { LessonRow } from './lessons.ts';
import { allOf, type Condition, holdsWords } from './search.ts';

export const HISTORY_LIMIT = 50_000;

export type ReplacedLesson = Pick<LessonRow, 'label' | 'origin' | 'historyId'>;

export interface HistoryRecord extends HistoryEntry {
  /** Entries of one command share it, and are undone together. */
  batch: string | null;
  /** What the lesson's label was before, for undo. */
  replaced: ReplacedLesson | null;
  /** The lesson agrees with where the message already was, so it corrects no mistake. */
  confirms: boolean;
}

export type HistoryDraft = Pick<HistoryRecord, 'kind' | 'why'> & Partial<Omit<HistoryRecord, 'id' | 'at' | 'undoneAt'>>;

type Row = Omit<HistoryRecord, 'reasons' | 'replaced'> & { reasons: string; replaced: string };

const UNDOABLE =
  "(kind IN ('lesson', 'import') OR kind = 'move' AND account IN (SELECT name FROM accounts)) AND undoneAt IS NULL";

const NOT_ROUTINE = "coalesce(origin, '') NOT IN ('kept', 'provider')";

/** A move that one press of a button made along with a lesson. */
const PART_OF_LESSON = `+kind = 'move' AND EXISTS (
  SELECT 1 FROM history lesson INDEXED BY historyByIdentity
  WHERE lesson.identity = history.identity AND lesson.batch = history.batch AND lesson.account = history.account
    AND lesson.kind = 'lesson' AND lesson.label = history.label
    AND (lesson.undoneAt IS NULL) = (history.undoneAt IS NULL))`;

export function toEntry({
  batch: _batch,
  replaced: _replaced,
  confirms: _confirms,
  ...entry
}: HistoryRecord): HistoryEntry {
  return entry;
}

export class History {
  constructor(private readonly ledger: Ledger) {}

  add(draft: HistoryDraft, now: number): number {
    const { batch, kind, account, identity, sender = '', subject = '', label, origin, from, to, score, why } = draft;
    const values = [now, batch, kind, account, identity, sender, subject, label, origin, from, to, score, why];
    return this.ledger.run(
      'INSERT INTO history VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, NULL, ?, ?)',
      ...values.map((value) => value ?? null),
      JSON.stringify(draft.reasons ?? []),
      JSON.stringify(draft.replaced ?? null),
      Number(draft.confirms ?? false),
    ).id;
  }

  find(id: number): HistoryRecord | undefined {
    return this.where('id = ?', id)[0];
  }

  /** Newest first. */
  search(query: Requests['history'], range?: Condition): HistoryRecord[] {
    const { limit, since = 0, before = Number.MAX_SAFE_INTEGER, search = '', account, kind, hideRoutine } = query;
    const joinActs = query.joinActs && kind !== 'move';
    const conditions: Condition[] = [
      { sql: 'at >= ? AND +id < ?', values: [since, before] },
      holdsWords("sender || ' ' || subject || iif(identity IS NULL, ' ' || why, '')", search),
    ];
    if (range) conditions.push(range);
    if (account !== undefined) conditions.push({ sql: 'account = ?', values: [account] });
    if (kind !== undefined) conditions.push({ sql: '+kind = ?', values: [kind] });
    if (hideRoutine) conditions.push({ sql: NOT_ROUTINE, values: [] });
    if (joinActs) conditions.push({ sql: `NOT (${PART_OF_LESSON})`, values: [] });
    const { sql, values } = allOf(conditions);
    const records = this.where(`${sql} ORDER BY id DESC LIMIT ?`, ...values, limit);
    return joinActs ? records.map((record) => this.withMove(record)) : records;
  }

  about(identity: string, limit: number): HistoryRecord[] {
    return this.where('identity = ? ORDER BY id DESC LIMIT ?', identity, limit);
  }

  idsOf(batch: string): number[] {
    return this.ledger.all<{ id: number }>('SELECT id FROM history WHERE batch = ?', batch).map(({ id }) => id);
  }

  /** The folder out of which Junco last moved the message to Junk. */
  movedFrom(identity: string): string | null {
    return (
      this.where("identity = ? AND kind = 'move' AND label IS NOT 'ham' ORDER BY id DESC LIMIT 1", identity)[0]?.from ??
      null
    );
  }

  undoableSince(since: number): HistoryRecord[] {
    return this.where(`${UNDOABLE} AND at >= ? ORDER BY id DESC`, since);
  }

  undoableWith({ batch, identity }: HistoryRecord): HistoryRecord[] {
    return this.where(`${UNDOABLE} AND identity = ? AND +batch = ? ORDER BY id DESC`, identity ?? '', batch ?? '');
  }

  /** Passes over routine lessons, as the history that the person sees does. */
  lastUndoable(): HistoryRecord[] {
    const last = this.where(
      `id = (SELECT id FROM history NOT INDEXED WHERE ${UNDOABLE} AND ${NOT_ROUTINE} ORDER BY id DESC LIMIT 1)`,
    );
    const batch = last[0]?.batch;
    return batch ? this.where(`${UNDOABLE} AND batch = ? ORDER BY id DESC`, batch) : last;
  }

  warningsSince(account: string, since: number): string[] {
    const sql = "SELECT DISTINCT why FROM history WHERE kind = 'warning' AND at >= ? AND account = ? LIMIT 5";
    return this.ledger.all<{ why: string }>(sql, since, account).map(({ why }) => why);
  }

  /** The latest notice about the model as a whole. */
  lastAboutModel(since: number): HistoryRecord | undefined {
    const sql = "kind IN ('warning', 'training') AND at >= ? AND account IS NULL ORDER BY id DESC LIMIT 1";
    return this.where(sql, since)[0];
  }

  /** For a lesson that was recorded before its message had been seen in any account. */
  locate(id: number, account: string | null, confirms: boolean): void {
    this.ledger.run('UPDATE history SET account = ?, confirms = ? WHERE id = ?', account, Number(confirms), id);
  }

  markUndone(id: number, now: number): void {
    this.ledger.run('UPDATE history SET undoneAt = ? WHERE id = ?', now, id);
  }

  prune(): void {
    this.ledger.run('DELETE FROM history WHERE id <= (SELECT max(id) FROM history) - ?', HISTORY_LIMIT);
    this.ledger.run('DELETE FROM withdrawn WHERE withdrawnBy NOT IN (SELECT id FROM history)');
  }

  private withMove(record: HistoryRecord): HistoryRecord {
    const { kind, identity, batch, label } = record;
    if (kind !== 'lesson' || !identity || !batch || !label) return record;
    const [move] = this.where(`identity = ? AND +batch = ? AND ${PART_OF_LESSON}`, identity, batch);
    return move ? { ...record, from: move.from, to: move.to } : record;
  }

  private where(condition: string, ...values: (string | number)[]): HistoryRecord[] {
    return this.ledger
      .all<Row>(`SELECT * FROM history WHERE ${condition}`, ...values)
      .map((row) => ({ ...row, reasons: JSON.parse(row.reasons), replaced: JSON.parse(row.replaced) }));
  }
}
