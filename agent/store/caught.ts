import type { Digest } from '../../shared/replies.ts';
import type { Ledger } from './ledger.ts';

export function mostCaught(ledger: Ledger, since: number, limit: number): Digest['senders'] {
  return ledger.all(
    `SELECT sender, count(*) caught FROM history
    WHERE kind = 'move' AND at >= ? AND label IS NULL AND undoneAt IS NULL AND sender <> ''
      AND account IN (SELECT name FROM accounts)
    GROUP BY sender ORDER BY caught DESC, max(id) DESC LIMIT ?`,
    since,
    limit,
  );
}
