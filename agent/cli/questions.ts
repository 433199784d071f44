import * as clack from '@clack/prompts';
import { JuncoError } from '../../shared/errors.ts';
import type { ReviewItem } from '../../shared/replies.ts';
import { type Label, MOST_QUESTIONS } from '../../shared/verdict.ts';
import { counted, printable } from '../../shared/wording.ts';
import { groupBy } from '../collections.ts';
import { read, withCall } from './connect.ts';
import { describeMessage } from './output.ts';
import { say } from './setup/dialogue.ts';

const ANSWERS: { value: string; label: string; means: Label | 'skip' | 'stop' }[] = [
  { value: 's', label: 'Spam', means: 'spam' },
  { value: 'g', label: 'Good mail', means: 'ham' },
  { value: 'n', label: 'Not sure; next', means: 'skip' },
  { value: 'q', label: 'Stop asking', means: 'stop' },
];

function headingOf({ kind, folder }: ReviewItem): string {
  return kind === 'learned'
    ? `These look like spam, but are in your ${folder}. Spam will be moved to Junk.`
    : `These are in your ${folder}, and Junco is not sure that they are spam. Phishing can read like good mail. Good mail will be moved to the inbox, and its sender allowed.`;
}

/** Puts the mail that looks unlike its folder to the person, a key each. */
export async function askAboutDoubtful(): Promise<void> {
  const { items } = await read('review', { limit: MOST_QUESTIONS });
  const doubtful = items.filter(({ kind }) => kind === 'learned' || kind === 'junked');
  if (doubtful.length === 0) return;
  say('step', `Junco has ${counted(doubtful.length, 'question')} about your mail.`);
  const since = Date.now();
  await withCall('write', async (call) => {
    for await (const [{ identity, account }, label] of answersTo(doubtful)) {
      await call('settle', { label, identity, account }).catch((error) => {
        if (!(error instanceof JuncoError)) throw error;
        say('warn', error.message);
      });
    }
    const { change } = await call('expectedCatch', { since });
    if (change) say('info', change);
  });
}

async function* answersTo(items: ReviewItem[]): AsyncGenerator<[ReviewItem, Label]> {
  for (const [heading, some] of groupBy(items, headingOf)) {
    say('info', heading);
    for (const item of some) {
      const key = await clack.selectKey({ message: printable(describeMessage(item)), options: ANSWERS });
      const answer = ANSWERS.find(({ value }) => value === key)?.means ?? 'stop';
      if (answer === 'stop') return;
      if (answer !== 'skip') yield [item, answer];
    }
  }
}
