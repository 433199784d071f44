import { MINUTE } from '../../shared/time.ts';

/** Room for slow delivery. */
const WELL_BEFORE = 30 * MINUTE;

/** The greatest age of a delivery that is new since the last look. Both times are the computer's. */
export function oldestFreshAge(lastLook: number, now: number): number {
  return Math.max(0, now - lastLook) + WELL_BEFORE;
}

/**
 * For a server that cannot be asked a message's age. Both dates are the server's, and its clock has come at least as
 * far as the newest date that it has given.
 */
export function isSurelyOlderThan(age: number, date: number, newestDate: number): boolean {
  return newestDate - date > age;
}
