import { newTrack } from '../../../agent/policy/track.ts';
import { HOUR } from '../../../shared/time.ts';

export const now = Date.UTC(2027, 0, 1);
export const [OWN, FOREIGN] = ['junco-by-111111', 'junco-by-222222'];
export const flagged = (...flags: string[]) => ({ flags: new Set(flags) });
export const blank = {
  track: null,
  rescued: false,
  lesson: null,
  lastDrag: null,
  undone: null,
  movePending: false,
  stillInJunk: false,
};
export const stance = { mayChange: true, moveRead: false, ownClaim: OWN, standingBy: false };
export const kept = newTrack('kept', now - HOUR);
export const junked = newTrack('junk', now - HOUR);
