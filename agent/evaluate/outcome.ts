import { counted } from '../../shared/wording.ts';
import type { Summary } from './summary.ts';

/** With fewer of either class, one message is worth more than two points in a hundred. */
const ENOUGH = 50;
const LITTLE_LOST = 0.005;
const MOST_CAUGHT = 0.8;

function verdictOn({ ham, spam }: Summary): string {
  if (Math.min(ham.count, spam.count) < ENOUGH) return 'There is too little mail yet to say how well Junco does.';
  if (1 - ham.recall > LITTLE_LOST)
    return 'Junco would have moved too much good mail; check the doubtful lessons, or lower the setting caution.';
  return spam.recall >= MOST_CAUGHT
    ? 'Junco does well on your mail.'
    : 'Junco is careful with your good mail, but lets a good deal of spam through.';
}

/** A replay of the person's own mail in plain words, the verdict first. */
export function describeOutcome(summary: Summary): string[] {
  const { classifier, ham, spam } = summary;
  const share = (moved: number): string => (moved === 0 ? 'none' : moved.toLocaleString('en'));
  const caught = `${share(spam.verdicts.spam)} of ${counted(spam.count, 'spam message')}`;
  const lost = `${share(ham.verdicts.spam)} of ${counted(ham.count, 'good message')}`;
  const figures = `would have moved ${caught}, and ${lost}.`;
  return classifier === 'default'
    ? [verdictOn(summary), `Learning your mail afresh, it ${figures}`]
    : [`Learning your mail afresh, the classifier ${classifier} ${figures}`];
}
