import { MINUTE } from '../../shared/time.ts';

/** Room for slow delivery. */
const WELL_BEFORE = 30 * MINUTE;

/** The greatest age of a delivery that is new since the last look. Both times are the computer's. */
export function oldestFreshAge(lastLook: number, now: number): number {
  return Math.max(0, now - lastLook) + WELL_BEFORE;
}

/**
 * Only the server's times can show that a message is old: its clock has come at least as far as the newest date that it
 * has given. But one message dated in the future would make all others old, so the computer's clock has a veto. With
 * `maybe`, a server that can be asked has the last word, and on any other the message counts as new.
 */
export function seemsOlderThan(age: number, date: number, newestDate: number, now: number): 'surely' | 'maybe' | 'no' {
  const [byServer, byComputer] = [newestDate - date > age, now - date > age];
  if (byServer && byComputer) return 'surely';
  return byServer || byComputer ? 'maybe' : 'no';
}

/**
 * A clock that is set back while Junco is off shortens the absence, and makes the first deliveries of it seem old. So
 * mail that Junco never saw counts as dragged to Junk only if the server had shown later dates by the last look.
 */
export function mayHaveBeenDragged(date: number, newestAtLastLook: number, freshAge: number): boolean {
  return newestAtLastLook > 0 ? date < newestAtLastLook : freshAge < 2 * WELL_BEFORE;
}
