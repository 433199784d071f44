import type { MoveState } from '../policy/recovery.ts';
import type { Track } from '../policy/track.ts';
import type { HistoryDraft } from './history.ts';
import type { Ledger } from './ledger.ts';
import type { Place } from './places.ts';

export interface MovePlan extends Place {
  targetId: number;
  /** The target's cursor when the move was planned: a copy can only have a UID from here on. */
  targetFrom: number;
  side: Track['side'];
  by: Track['placedBy'];
  /** Junco chose it by itself, so it is dropped if the person touches the message first. */
  automatic: boolean;
  /** The person blocked the sender, so there is nothing for them to review. */
  isBlocked?: boolean;
  /** Written to history once the move is confirmed. */
  entry: HistoryDraft | null;
}

export interface Move extends MovePlan {
  id: number;
  state: MoveState;
}

/** Moves are written down before they are sent, and dropped when their outcome is known. */
export class Moves {
  constructor(private readonly ledger: Ledger) {}

  plan(account: string, plan: MovePlan, state: MoveState = 'sent'): Move {
    const id = this.ledger.put('moves', { account, identity: plan.identity, plan: JSON.stringify(plan), state });
    return { ...plan, id, state };
  }

  pending(account: string): Move[] {
    return this.ledger
      .all<{ id: number; state: MoveState; plan: string }>('SELECT * FROM moves WHERE account = ? ORDER BY id', account)
      .map(({ id, state, plan }) => ({ ...(JSON.parse(plan) as MovePlan), id, state }));
  }

  isPending(account: string, identity: string): boolean {
    return this.ledger.has('SELECT 1 FROM moves WHERE account = ? AND identity = ?', account, identity);
  }

  setState(moves: Move[], state: MoveState): void {
    if (moves.length === 0) return;
    this.ledger.transaction(() => {
      for (const { id } of moves) this.ledger.run('UPDATE moves SET state = ? WHERE id = ?', state, id);
    });
  }

  drop({ id }: Move): void {
    this.ledger.run('DELETE FROM moves WHERE id = ?', id);
  }
}
