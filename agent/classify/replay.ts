import type { Label } from '../../shared/verdict.ts';
import { spreadEvenly } from '../collections.ts';
import { headerOf } from './kinds.ts';
import type { Lesson } from './lesson.ts';

export const FOLDS = 5;

function byDate(a: Lesson, b: Lesson): number {
  return a.date - b.date || Number(a.identity > b.identity) - Number(a.identity < b.identity);
}

/**
 * Ham spans years and spam a month, so plain date order would end on a run of spam. Each class is
 * put in date order and spread evenly over the whole. The order of `lessons` does not matter.
 */
export function replayOrder(lessons: Lesson[]): Lesson[] {
  const ofClass = (label: Label): Lesson[] => lessons.filter((lesson) => lesson.label === label).sort(byDate);
  return spreadEvenly([ofClass('spam'), ofClass('ham')]);
}

/**
 * Deals each class to the folds in turn, and all of a good sender's mail to one. So good mail is tried as it would fare
 * coming from a stranger, which is the mail at risk.
 */
export function dealToFolds(ordered: Lesson[]): number[] {
  const dealt = { ham: 0, spam: 0 };
  const foldOfSender = new Map<string, number>();
  return ordered.map(({ label, document }) => {
    const sender = label === 'ham' ? headerOf(document, 'from') : undefined;
    if (sender === undefined) return dealt[label]++ % FOLDS;
    if (!foldOfSender.has(sender)) foldOfSender.set(sender, dealt.ham++ % FOLDS);
    return foldOfSender.get(sender)!;
  });
}
