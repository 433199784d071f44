import type { Inspection } from '../../shared/replies.ts';
import { isExplicit, type Label } from '../../shared/verdict.ts';
import { call } from './agent.ts';
import { announceChange } from './changes.ts';
import { experiment, type Score } from './experiment.ts';
import { rawOf } from './mail.ts';

const taughtAs = ({ label, origin }: Inspection): Label | null => (origin && isExplicit(origin) ? label : null);

/** What the list and the badge show. The person's own word outranks the verdict. */
export function scoreToShow(inspection: Inspection): Score {
  return { score: inspection.score, verdict: taughtAs(inspection) ?? inspection.verdict };
}

async function share(messageId: number, inspection: Inspection): Promise<void> {
  await experiment?.setInspectedScore(messageId, scoreToShow(inspection));
  // Not spam may have been said in the dashboard or on the command line, where Thunderbird does not hear it.
  if (taughtAs(inspection) === 'ham') await experiment?.clearSpamMarks([messageId], 'automatic');
  const inspected = { messageId, score: Math.round(inspection.score) };
  const { inspected: before } = await messenger.storage.session.get('inspected');
  await messenger.storage.session.set({ inspected });
  // The agent learned between the panel's question and the badge's, so the earlier answer is out of date.
  if (before?.messageId === messageId && before.score !== inspected.score) announceChange();
}

/** Scores a message afresh, and brings the list, the badge and the panel to that one score. */
export async function inspectMessage(messageId: number): Promise<Inspection> {
  const inspection = await call('inspect', { messages: [await rawOf(messageId)] });
  share(messageId, inspection).catch(console.error);
  return inspection;
}
