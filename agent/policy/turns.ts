import { SECOND } from '../../shared/time.ts';

// Two computers on one account: whoever moved the last spam filters, and the other gives it time for the next.

const STANDBY_WAIT = { least: 10 * SECOND, spread: 5 * SECOND };
/** Long enough for the other agent to take its claim back. */
const FIRST_IN_LINE_WAIT = SECOND;

export interface Turn {
  wait: number;
  standBy: boolean;
}

/** `chance` lies between 0 and 1, and keeps two agents that both stand by from acting together. */
export function standbyWait(chance: number): number {
  return STANDBY_WAIT.least + chance * STANDBY_WAIT.spread;
}

/** After claims have met on one message, neither agent moves it. The lowest claim gets the next try. */
export function afterCollision(ownClaim: string, others: string[], chance: number): Turn {
  const isFirst = others.every((other) => ownClaim < other);
  return isFirst ? { wait: FIRST_IN_LINE_WAIT, standBy: false } : { wait: standbyWait(chance), standBy: true };
}
