import { HOUR, MINUTE } from '../../shared/time.ts';

/** Looks come each minute, so after a longer gap the machine was asleep or the agent was stopped. */
const LONGEST_GAP = 3 * MINUTE;

/** A stretch in which an account is not filtered. It ends only when the account works again. */
export interface Outage {
  /** Counts only time awake and online. */
  lasted: number;
  lookedAt: number;
  toldOnDesktop: boolean;
  toldByMail: boolean;
}

/** The outage after one more look that found the account failing. */
export function prolong(outage: Outage | undefined, now: number, online: boolean): Outage {
  if (!outage) return { lasted: 0, lookedAt: now, toldOnDesktop: false, toldByMail: false };
  const gap = now - outage.lookedAt;
  return { ...outage, lookedAt: now, lasted: outage.lasted + (online && gap > 0 && gap <= LONGEST_GAP ? gap : 0) };
}

export const isWorthTelling = ({ lasted }: Outage): boolean => lasted >= HOUR;
