import type { Activity } from '../../shared/replies.ts';
import type { Doubt, Label } from '../../shared/verdict.ts';
import type { Ledger } from './ledger.ts';
import type { StoredTrack } from './tracks.ts';

// Questions that the add-on asks, each across several tables.

export type Unreviewed = Pick<StoredTrack, 'identity' | 'account' | 'firstSeen' | 'sender' | 'subject'> & {
  value: number;
  doubt: Doubt | 'learned';
  folder: string;
};

/** Where a tracked message was last seen on its side. */
const FOLDER = `(SELECT path FROM places CROSS JOIN folders ON id = folderId
  WHERE places.identity = tracks.identity AND folders.account = tracks.account AND (role = 'junk') = (side <> 'kept'))`;

/** The first line is answered by the index tracksToReview alone. */
const UNREVIEWED = `FROM tracks INDEXED BY tracksToReview WHERE doubt IS NOT NULL AND subject IS NOT NULL AND (doubt <> 'moved' OR coalesce(value, 0) < ?)
  AND ${FOLDER} IS NOT NULL
  AND NOT EXISTS (SELECT 1 FROM lessons WHERE lessons.identity = tracks.identity
    AND (origin IN ('drag', 'button', 'command') OR (label = 'spam') = (side = 'junk')))`;

const COLUMNS = `tracks.identity, tracks.account, firstSeen, tracks.sender, subject, ${FOLDER} folder`;

export type Waiting = Pick<Unreviewed, 'account' | 'doubt' | 'value'> & { row: number };

/** Mail with a doubt, until the person labels it or it has been learned as what its folder says. */
export function unreviewed(ledger: Ledger, movesBelow: number): Waiting[] {
  return ledger.all(`SELECT rowid row, account, doubt, value ${UNREVIEWED}`, movesBelow);
}

export const accountsTracked = (ledger: Ledger): string[] =>
  ledger.all<{ account: string }>('SELECT DISTINCT account FROM folders').map(({ account }) => account);

export function describeWaiting(ledger: Ledger, { row }: Waiting): Unreviewed {
  return ledger.get(`SELECT ${COLUMNS}, doubt, value FROM tracks WHERE rowid = ?`, row)!;
}

export function identitiesLearnedAs(ledger: Ledger, label: Label): string[] {
  const rows = ledger.all<{ identity: string }>('SELECT identity FROM lessons WHERE label = ?', label);
  return rows.map(({ identity }) => identity);
}

/** Of these lessons, in their order, those that are still good mail by their folder alone. */
export function unconfirmed(ledger: Ledger, suspects: { identity: string; value: number }[]): Unreviewed[] {
  const sql = `SELECT ${COLUMNS}, 'learned' doubt, ? value FROM tracks CROSS JOIN lessons USING (identity)
    WHERE identity = ? AND side = 'kept' AND origin IN ('training', 'kept') AND subject IS NOT NULL AND folder IS NOT NULL`;
  return suspects.flatMap(({ identity, value }) => ledger.get<Unreviewed>(sql, value, identity) ?? []);
}

/** Days on which nothing happened are left out. */
export function dailyActivity(ledger: Ledger, since: number): Activity[] {
  const corrected = (label: string): string =>
    `total(kind = 'lesson' AND origin IN ('drag', 'button') AND label = '${label}'`;
  return ledger.all(
    `SELECT date(at / 1000, 'unixepoch', 'localtime') day, account,
      total(kind = 'move' AND label IS NULL) caught,
      ${corrected('spam')} AND NOT confirms) missed, ${corrected('ham')} AND NOT confirms) rescued
    FROM history WHERE kind IN ('move', 'lesson') AND at >= ? AND undoneAt IS NULL AND account IS NOT NULL
      AND (kind = 'move' OR origin IN ('drag', 'button'))
    GROUP BY day, account HAVING caught + missed + rescued > 0 ORDER BY day`,
    since,
  );
}
