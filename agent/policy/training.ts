import type { Label } from '../../shared/verdict.ts';

/** A message that first training finds. */
export interface Found {
  inJunk: boolean;
  /** It is not in Junk itself, but in a folder that the person counts as spam. */
  chosenAsSpam?: boolean;
  /** For mail in a kept folder: the same message lies in Junk or Trash, or is one that the person sent. */
  belongsElsewhere: boolean;
  /** An account that is added again still has Junco's own moves in its Junk. */
  movedByJunco: boolean;
  /** The sender is whitelisted or has a ham lesson. */
  senderTrusted: boolean;
}

export function decideTraining(found: Found): Label | 'review' | 'nothing' {
  if (!found.inJunk) return found.belongsElsewhere ? 'nothing' : 'ham';
  if (found.chosenAsSpam) return found.senderTrusted ? 'nothing' : 'spam';
  if (found.movedByJunco) return 'nothing';
  return found.senderTrusted ? 'review' : 'spam';
}

/** A model that finds more of Junk legitimate than this is too weak to be believed. */
const MOST_LEGITIMATE_SHARE = 0.05;

/** Of Junk's mail, with the value that each gets from a model without it, what is no spam lesson after all. */
export function legitimateInJunk<Mail extends { value: number }>(junk: Mail[]): Mail[] {
  return junk
    .filter(({ value }) => value < 0)
    .sort((a, b) => a.value - b.value)
    .slice(0, junk.length * MOST_LEGITIMATE_SHARE);
}
