import { MESSAGE_ID } from '../../shared/history.ts';
import type { Ledger } from './ledger.ts';
import { type Condition, holdsWords, rangesOf } from './search.ts';

/** A message in one account, or in none if it was learned from a file. */
export interface Sighting {
  identity: string;
  account: string | null;
  sender: string;
  subject: string;
  firstSeen: number;
}

type Found = Sighting & { turn: number; total: number };

const TOLD_OF = (table: string): string => `${table}.identity IS NOT NULL AND ${table}.kind IN ('move', 'lesson')`;

const SIGHTINGS = {
  tracks: { columns: "coalesce(sender, '') sender, firstSeen", where: 'subject IS NOT NULL' },
  // History outlives a track, so its first entry answers for a message that has none.
  history: {
    columns: 'sender, at firstSeen',
    where: `NOT EXISTS (SELECT 1 FROM tracks WHERE tracks.identity = history.identity AND tracks.subject IS NOT NULL)
      AND ${TOLD_OF('+history')} AND NOT EXISTS (SELECT 1 FROM history earlier INDEXED BY historyByIdentity
        WHERE earlier.identity = history.identity AND earlier.account IS history.account AND earlier.id < history.id
          AND ${TOLD_OF('earlier')})`,
  },
};

/** The newest messages whose sender and subject hold the text, or whose id it is. `pace` hands out the steps. */
export async function findSightings(
  ledger: Ledger,
  { text, account, limit }: { text: string; account?: string; limit: number },
  pace: (ranges: Condition[]) => AsyncIterable<Condition>,
): Promise<{ total: number; sightings: Sighting[] }> {
  const words = holdsWords("coalesce(sender, '') || ' ' || subject", text);
  const id = MESSAGE_ID.test(text) ? `${text.toLowerCase()}*` : null;
  const found: Found[] = [];
  let total = 0;
  for (const table of ['tracks', 'history'] as const) {
    const { columns, where } = SIGHTINGS[table];
    for await (const range of pace(rangesOf(ledger, table))) {
      const rows = ledger.all<Found>(
        `SELECT identity, account, subject, ${columns}, rowid turn, count(*) OVER () total FROM ${table}
         WHERE ${range.sql} AND (${words.sql} OR +identity GLOB ?) AND +account IS coalesce(?, account) AND ${where}
         ORDER BY firstSeen DESC, turn DESC LIMIT ?`,
        ...range.values,
        ...words.values,
        id,
        account ?? null,
        limit,
      );
      total += rows[0]?.total ?? 0;
      found.push(...rows);
    }
  }
  const newest = found.sort((a, b) => b.firstSeen - a.firstSeen || b.turn - a.turn).slice(0, limit);
  return { total, sightings: newest.map(({ total: _total, turn: _turn, ...sighting }) => sighting) };
}

/** Up to two, which is enough to tell that the start of an identity is ambiguous. */
export function lessonsStartingWith(ledger: Ledger, start: string): string[] {
  const sql = "SELECT identity FROM lessons WHERE identity >= ?1 AND identity < ?1 || '~' LIMIT 2";
  return ledger.all<{ identity: string }>(sql, start).map(({ identity }) => identity);
}
