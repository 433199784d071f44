import { MESSAGE_ID } from '../../shared/history.ts';
import type { Ledger } from './ledger.ts';
import { holdsWords } from './search.ts';

/** A message in one account, or in none if it was learned from a file. */
export interface Sighting {
  identity: string;
  account: string | null;
  sender: string;
  subject: string;
  firstSeen: number;
}

/** History outlives a track, so it answers for the messages that have none. */
const SIGHTINGS = `
  SELECT identity, account, coalesce(sender, '') sender, subject, firstSeen, rowid turn
    FROM tracks WHERE subject IS NOT NULL
  UNION ALL
  SELECT identity, account, sender, subject, min(at), id FROM history
    WHERE identity IS NOT NULL AND kind IN ('move', 'lesson') AND NOT EXISTS (
      SELECT 1 FROM tracks WHERE tracks.identity = history.identity AND tracks.subject IS NOT NULL)
    GROUP BY identity, account`;

/** The newest messages whose sender and subject hold the text, or whose id it is. */
export function findSightings(
  ledger: Ledger,
  { text, account, limit }: { text: string; account?: string; limit: number },
): { total: number; sightings: Sighting[] } {
  const words = holdsWords("sender || ' ' || subject", text);
  const rows = ledger.all<Sighting & { total: number }>(
    `SELECT identity, account, sender, subject, firstSeen, count(*) OVER () total FROM (${SIGHTINGS})
     WHERE (${words.sql} OR identity GLOB ?) AND account IS coalesce(?, account)
     ORDER BY firstSeen DESC, turn DESC LIMIT ?`,
    ...words.values,
    MESSAGE_ID.test(text) ? `${text.toLowerCase()}*` : null,
    account ?? null,
    limit,
  );
  return { total: rows[0]?.total ?? 0, sightings: rows.map(({ total: _total, ...sighting }) => sighting) };
}

/** Up to two, which is enough to tell that the start of an identity is ambiguous. */
export function lessonsStartingWith(ledger: Ledger, start: string): string[] {
  const sql = "SELECT identity FROM lessons WHERE identity >= ?1 AND identity < ?1 || '~' LIMIT 2";
  return ledger.all<{ identity: string }>(sql, start).map(({ identity }) => identity);
}
