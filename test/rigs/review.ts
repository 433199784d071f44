import type { ReviewItem } from '../../shared/replies.ts';
import type { Junco } from './junco.ts';

export const subjectOf = (raw: Buffer) => /^Subject: (.*)$/m.exec(raw.toString())?.[1];

/** Those of `messages` that `junco review` lists under this kind. They are told apart by their subjects. */
export async function inReview(junco: Junco, kind: ReviewItem['kind'], messages: Buffer[]) {
  const items: ReviewItem[] = (await junco.json('review', '--limit', '100')).items;
  return messages.filter((raw) => items.some((item) => item.kind === kind && item.subject === subjectOf(raw)));
}
