import { experiment } from './experiment.ts';

/** Takes Thunderbird's own spam mark, and with it the banner, off those of the messages that have one. */
export async function clearSpamMarks(messageIds: number[]): Promise<void> {
  // The ordinary API records the change as the person's, which the Experiment would report as a press of Shift+J.
  if (experiment) return experiment.clearSpamMarks(messageIds, 'all');
  for (const id of messageIds) {
    if ((await messenger.messages.get(id)).junk) await messenger.messages.update(id, { junk: false });
  }
}
