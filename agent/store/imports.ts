import type { Label } from '../../shared/verdict.ts';
import type { Stores } from './stores.ts';

// An import is one history entry. Whatever it added bears that entry's id.

type ImportStores = Pick<Stores, 'ledger' | 'history' | 'lessons' | 'senders'>;

export function importEntry({ history }: ImportStores, batch: string): number {
  const why = 'An import was begun and did not finish. Run it again for the rest.';
  return history.idsOf(batch)[0] ?? history.add({ kind: 'import', batch, why }, Date.now());
}

/** With a null `id`, those of every import. */
export function importedLessons({ ledger }: ImportStores, id: number | null, label: Label): string[] {
  const sql = "SELECT identity FROM lessons WHERE origin = 'import' AND (?1 IS NULL OR historyId = ?1) AND label = ?2";
  return ledger.all<{ identity: string }>(sql, id, label).map(({ identity }) => identity);
}

export function countImported(
  { ledger }: ImportStores,
  id: number,
  table: 'senders' | 'sentIds' | 'ownAddresses',
): number {
  return ledger.get<{ count: number }>(`SELECT count(*) count FROM ${table} WHERE historyId = ?`, id)?.count ?? 0;
}

/** An import that added nothing leaves no entry, so that a bare undo reaches what came before it. */
export function closeImport({ ledger }: ImportStores, id: number, summary: string | null): void {
  if (summary === null) ledger.run('DELETE FROM history WHERE id = ?', id);
  else ledger.run('UPDATE history SET why = ? WHERE id = ?', summary, id);
}

/** Later corrections stay, and undoing one of them no longer brings back the label that the import gave. */
export function undoImport({ ledger, history, lessons, senders }: ImportStores, id: number): void {
  lessons.removeImported(id);
  senders.undo(id);
  for (const table of ['sentIds', 'ownAddresses', 'withdrawn'])
    ledger.run(`DELETE FROM ${table} WHERE historyId = ?`, id);
  ledger.run("UPDATE history SET replaced = 'null' WHERE id > ?1 AND replaced ->> 'historyId' = ?1", id);
  history.markUndone(id, Date.now());
}
