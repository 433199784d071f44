import { setTimeout as sleep } from 'node:timers/promises';
import { SECOND } from '../../../shared/time.ts';
import type { SessionRegistry } from '../session-registry.ts';

const LONGEST_LOOK = SECOND;

/** Catches up with each inbox and Junk, without letting a silent server keep the person waiting. */
export async function lookNow(sessions: SessionRegistry): Promise<void> {
  if (!sessions.running) return;
  const looks = (await sessions.all()).map((session) => session.lookAtInbox());
  await Promise.race([Promise.all(looks), sleep(LONGEST_LOOK, null, { ref: false })]);
}
