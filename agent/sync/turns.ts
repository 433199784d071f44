import { standbyWait } from '../policy/turns.ts';
import type { Move, Moves } from '../store/moves.ts';

/** The moves that wait for another agent to make them, and until when. A restart ends every wait. */
export class Turns {
  private readonly dueAt = new Map<number, number>();

  giveWay(store: Moves, moves: Move[], wait = standbyWait(Math.random())): void {
    store.setState(moves, 'waiting');
    for (const { id } of moves) this.dueAt.set(id, performance.now() + wait);
  }

  /** Of an account's pending moves, those that wait no longer. */
  takeDue(pending: Move[]): Move[] {
    const now = performance.now();
    for (const [id, dueAt] of this.dueAt) if (dueAt <= now) this.dueAt.delete(id);
    return pending.filter(({ id }) => !this.dueAt.has(id));
  }

  /** In milliseconds. Infinity if no move waits. */
  get nextDueIn(): number {
    let next = Infinity;
    for (const dueAt of this.dueAt.values()) next = Math.min(next, dueAt);
    return Math.max(0, next - performance.now());
  }
}
